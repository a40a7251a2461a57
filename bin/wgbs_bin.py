#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Turn one sample's methylation calls into a bigWig of levels."""

from enhound.cli.main import launch

launch(__file__)
