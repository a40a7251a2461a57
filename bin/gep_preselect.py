#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Choose the windows that overlap an H3K27ac or H3K9ac peak and no promoter."""

from enhound.cli.main import launch

launch(__file__)
