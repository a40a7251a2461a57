#!/usr/bin/env python3
"""Judge any tool's scores or calls."""

from enhound.cli.main import launch

launch(__file__)
