#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Sum a cohort's bigWigs once, so that predicting in a sample reads only that sample's."""

from enhound.cli.main import launch

launch(__file__)
