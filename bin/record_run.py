#!/usr/bin/env python3
"""Write run.json from a pipeline's plan and notes."""

from enhound.cli.main import launch

launch(__file__)
