#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Count reads in bins once, for a control that several marks share."""

from enhound.cli.main import launch

launch(__file__)
