#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Identify files and take their checksums."""

from enhound.cli.main import launch

launch(__file__)
