#!/usr/bin/env python3
"""Compare enhancers across samples."""

from enhound.cli.main import launch

launch(__file__)
