#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Judge any tool's calls or scores, by every measure that the inputs allow."""

from enhound.cli.main import launch

launch(__file__)
