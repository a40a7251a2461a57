#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Score windows or given regions from one sample's peaks; above 0.5 is an enhancer."""

from enhound.cli.main import launch

launch(__file__)
