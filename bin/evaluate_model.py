#!/usr/bin/env python3
"""Cross-validate a model's recipe."""

from enhound.cli.main import launch

launch(__file__)
