#!/usr/bin/env python3
"""Identify one file and take its checksum."""

from enhound.cli.main import launch

launch(__file__)
