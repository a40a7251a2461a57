#!/usr/bin/env python3
"""Tabulate known enhancers and matched negatives."""

from enhound.cli.main import launch

launch(__file__)
