#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Stitch neighbouring enhancers, and find those with outstanding H3K27ac by ROSE's rule."""

from enhound.cli.main import launch

launch(__file__)
