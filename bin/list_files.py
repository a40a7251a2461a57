#!/usr/bin/env python3
"""Check a pipeline's parameters and list its files."""

from enhound.cli.main import launch

launch(__file__)
