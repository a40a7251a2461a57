#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Cross-validate REPTILE's recipe (--regions) or GEP's (--table) on your labels."""

from enhound.cli.main import launch

launch(__file__)
