"""Methylation levels and ChIP fold change along the genome."""
