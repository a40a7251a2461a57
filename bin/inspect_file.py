#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Identify one file and take its checksum."""

from enhound.cli.main import launch

launch(__file__)
