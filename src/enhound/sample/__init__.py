"""One sample's peaks, tracks and evidence, as every method reads them."""
