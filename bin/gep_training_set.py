#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Tabulate the features of known enhancers and of as many matched negatives."""

from enhound.cli.main import launch

launch(__file__)
