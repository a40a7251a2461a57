#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Turn ChIP and control reads into a bigWig of log2 fold change."""

from enhound.cli.main import launch

launch(__file__)
