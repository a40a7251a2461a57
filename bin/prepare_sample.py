#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Read a sample's peaks, bigWigs and evidence once, and leave out what failed."""

from enhound.cli.main import launch

launch(__file__)
