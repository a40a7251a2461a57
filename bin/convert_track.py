#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Turn a bigWig of linear signal into the log2 enrichment that models read."""

from enhound.cli.main import launch

launch(__file__)
