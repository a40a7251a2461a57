"""Judging calls, scores and models, and testing calls for enrichment."""
