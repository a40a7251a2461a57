#!/usr/bin/env python3
"""Parse methylation calls once, into compact counts."""

from enhound.cli.main import launch

launch(__file__)
