#!/usr/bin/env python3
"""Tabulate each mark's signal in regions."""

from enhound.cli.main import launch

launch(__file__)
