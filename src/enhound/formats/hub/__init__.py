"""A track hub for the UCSC Genome Browser."""
