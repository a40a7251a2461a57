#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Join replicates' open-chromatin peaks into one list that does not overlap itself."""

from enhound.cli.main import launch

launch(__file__)
