#!/usr/bin/env python3
"""Add independent evidence and target genes."""

from enhound.cli.main import launch

launch(__file__)
