"""Differentially methylated sites and regions."""
