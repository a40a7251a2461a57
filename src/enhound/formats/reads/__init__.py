"""Aligned reads, and their counts in bins."""
