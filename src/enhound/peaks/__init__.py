"""Calling peaks from a library's reads."""
