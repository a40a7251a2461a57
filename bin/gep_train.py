#!/usr/bin/env python3
# Written by `make generate`. Edit the step, not this file.
"""Fit a random forest or an SVM, choosing its parameters by cross-validation."""

from enhound.cli.main import launch

launch(__file__)
