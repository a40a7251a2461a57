#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Merge one sample's REPTILE and GEP calls into one list that never overlaps itself."""

from enhound.cli.main import launch

launch(__file__)
