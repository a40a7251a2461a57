#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Fit a model to labelled regions, by the paper's recipe unless told otherwise."""

from enhound.cli.main import launch

launch(__file__)
