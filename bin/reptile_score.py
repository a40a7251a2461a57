#!/usr/bin/env python3
"""Score given regions."""

from enhound.cli.main import launch

launch(__file__)
