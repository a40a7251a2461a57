#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Decode one library's reads once, into a compact file of fragments."""

from enhound.cli.main import launch

launch(__file__)
