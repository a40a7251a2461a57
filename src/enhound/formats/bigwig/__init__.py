"""bigWig tracks."""
