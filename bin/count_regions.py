#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Count each library's fragments in regions, or measure its methylation there."""

from enhound.cli.main import launch

launch(__file__)
