#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Test which regions change between groups of libraries, or along a time course."""

from enhound.cli.main import launch

launch(__file__)
