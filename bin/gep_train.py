#!/usr/bin/env python3
"""Fit a model to a training table."""

from enhound.cli.main import launch

launch(__file__)
