#!/usr/bin/env python3
"""Methylation calls to a bigWig of levels."""

from enhound.cli.main import launch

launch(__file__)
