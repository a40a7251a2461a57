"""Checks that catch mixed-up files, from a small profile of each."""
