#!/usr/bin/env python3
"""Label regions from EP300 peaks and an annotation."""

from enhound.cli.main import launch

launch(__file__)
