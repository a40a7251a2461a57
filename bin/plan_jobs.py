#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Plan a run from files inspected elsewhere."""

from enhound.cli.main import launch

launch(__file__)
