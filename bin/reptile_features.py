#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Tabulate each bigWig's exact mean over each region, and over the DMRs inside them."""

from enhound.cli.main import launch

launch(__file__)
