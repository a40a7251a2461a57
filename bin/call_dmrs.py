#!/usr/bin/env python3
"""Find differentially methylated regions."""

from enhound.cli.main import launch

launch(__file__)
