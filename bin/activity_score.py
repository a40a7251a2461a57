#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Score regions by independent evidence of activity, and name their target genes."""

from enhound.cli.main import launch

launch(__file__)
