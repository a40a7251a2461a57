#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""List a cohort's enhancers with each sample's score, marking those of one sample alone."""

from enhound.cli.main import launch

launch(__file__)
