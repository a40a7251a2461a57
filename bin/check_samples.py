#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Look for swapped files, marks and samples, and for files of another assembly."""

from enhound.cli.main import launch

launch(__file__)
