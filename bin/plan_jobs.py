#!/usr/bin/env python3
"""Turn the inspected files into jobs."""

from enhound.cli.main import launch

launch(__file__)
