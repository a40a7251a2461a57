#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Write a run's report: one HTML page that opens anywhere, with no network."""

from enhound.cli.main import launch

launch(__file__)
