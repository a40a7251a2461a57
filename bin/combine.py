#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Rank one sample's enhancers, from its peaks and any calls of REPTILE and GEP."""

from enhound.cli.main import launch

launch(__file__)
