#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Write run.json: versions, options, input checksums, models, and each step's findings."""

from enhound.cli.main import launch

launch(__file__)
