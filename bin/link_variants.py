#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Give each variant its enhancer, samples and genes, and test traits in each sample."""

from enhound.cli.main import launch

launch(__file__)
