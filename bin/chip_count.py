#!/usr/bin/env python3
"""Count reads in bins once, for a shared control."""

from enhound.cli.main import launch

launch(__file__)
