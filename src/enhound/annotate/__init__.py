"""One answer from both methods, with its evidence and target genes."""
