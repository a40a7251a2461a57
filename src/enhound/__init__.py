"""Find active enhancers in WGBS, ChIP-seq and open-chromatin data."""

__version__ = "0.1.0"
