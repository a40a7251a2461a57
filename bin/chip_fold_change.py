#!/usr/bin/env python3
"""ChIP and control reads to a bigWig of log2 fold change."""

from enhound.cli.main import launch

launch(__file__)
