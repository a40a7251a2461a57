#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Write a UCSC track hub of enhancers, super-enhancers, changes, links and signal."""

from enhound.cli.main import launch

launch(__file__)
