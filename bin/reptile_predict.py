#!/usr/bin/env python3
"""Call enhancers across the genome."""

from enhound.cli.main import launch

launch(__file__)
