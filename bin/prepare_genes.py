#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Parse an annotation once, into a compact file of genes."""

from enhound.cli.main import launch

launch(__file__)
