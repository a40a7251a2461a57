#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Call peaks from ChIP, CUT&Tag, CUT&RUN, ATAC or DNase reads."""

from enhound.cli.main import launch

launch(__file__)
