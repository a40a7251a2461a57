#!/usr/bin/env python3
"""Test calls for variants, motifs, overlaps and expression."""

from enhound.cli.main import launch

launch(__file__)
