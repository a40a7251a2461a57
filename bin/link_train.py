#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Fit a model of links to your own CRISPR screen and the screened cells' peaks."""

from enhound.cli.main import launch

launch(__file__)
