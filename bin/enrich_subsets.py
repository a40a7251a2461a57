#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Test each group's specific sites, and any others, against the rest of the consensus."""

from enhound.cli.main import launch

launch(__file__)
