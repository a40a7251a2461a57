#!/usr/bin/env python3
"""Shrink and cluster positive windows into enhancers."""

from enhound.cli.main import launch

launch(__file__)
