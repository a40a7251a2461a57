#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Find regions whose CG methylation differs between two or more samples."""

from enhound.cli.main import launch

launch(__file__)
