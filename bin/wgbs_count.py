#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Parse one sample's methylation calls once, into compact counts."""

from enhound.cli.main import launch

launch(__file__)
