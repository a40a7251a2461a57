#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Score the chance that each enhancer acts on each gene within 2 Mb."""

from enhound.cli.main import launch

launch(__file__)
