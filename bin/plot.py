#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Draw a figure from a run's results: a locus, heat maps, or any plot of the report."""

from enhound.cli.main import launch

launch(__file__)
