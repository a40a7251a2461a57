#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Reduce each of a sample's files to what the checks for mix-ups need."""

from enhound.cli.main import launch

launch(__file__)
