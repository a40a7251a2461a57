#!/usr/bin/env python3
"""Sum a cohort's tracks once, for all its samples."""

from enhound.cli.main import launch

launch(__file__)
