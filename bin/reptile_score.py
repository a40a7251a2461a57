#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Score given regions: each gets the highest of its own score and its DMRs'."""

from enhound.cli.main import launch

launch(__file__)
