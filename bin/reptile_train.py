#!/usr/bin/env python3
"""Fit a model to labelled regions."""

from enhound.cli.main import launch

launch(__file__)
