#!/usr/bin/env python3
"""Score windows or given regions."""

from enhound.cli.main import launch

launch(__file__)
