#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Check a workflow's parameters and sheets, and list their files without opening any."""

from enhound.cli.main import launch

launch(__file__)
