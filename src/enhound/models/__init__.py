"""Classifiers, their fitting, and the model file that holds them."""
