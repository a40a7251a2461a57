#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Test calls for enrichment. The files that you give decide what is tested."""

from enhound.cli.main import launch

launch(__file__)
