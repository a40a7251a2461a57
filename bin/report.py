#!/usr/bin/env python3
"""Write the HTML report."""

from enhound.cli.main import launch

launch(__file__)
