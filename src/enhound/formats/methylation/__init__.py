"""Methylation calls, and their counts."""
