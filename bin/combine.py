#!/usr/bin/env python3
"""Merge both methods' calls into one list."""

from enhound.cli.main import launch

launch(__file__)
