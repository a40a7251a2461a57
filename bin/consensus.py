#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""List a cohort's enhancers, score each in every sample, and find the specific ones."""

from enhound.cli.main import launch

launch(__file__)
