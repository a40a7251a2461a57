#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Test which regions change between two groups of libraries."""

from enhound.cli.main import launch

launch(__file__)
