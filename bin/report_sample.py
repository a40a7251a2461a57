#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Draw one sample's part of the report, and measure its marks at the cohort's sites."""

from enhound.cli.main import launch

launch(__file__)
