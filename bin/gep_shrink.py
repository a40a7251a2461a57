#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Cut positive windows to their DNase, H3K4me1 or H3K27ac peaks, and merge what overlaps."""

from enhound.cli.main import launch

launch(__file__)
