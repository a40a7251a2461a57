"""Chromosomes, intervals and signal: arrays in, arrays out. Coordinates are 0-based, half-open."""
