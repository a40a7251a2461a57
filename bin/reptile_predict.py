#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Call enhancers across the genome from bigWigs of methylation and ChIP signal."""

from enhound.cli.main import launch

launch(__file__)
