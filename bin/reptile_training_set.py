#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Label regions to train on, from EP300 peaks and an annotation."""

from enhound.cli.main import launch

launch(__file__)
