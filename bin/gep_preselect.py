#!/usr/bin/env python3
"""Choose acetylated windows outside promoters."""

from enhound.cli.main import launch

launch(__file__)
