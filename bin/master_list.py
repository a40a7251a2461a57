#!/usr/bin/env python3
"""Join replicate DHS peaks into one list."""

from enhound.cli.main import launch

launch(__file__)
