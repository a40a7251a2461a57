#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Test whether genes follow their enhancers, and list those that do."""

from enhound.cli.main import launch

launch(__file__)
