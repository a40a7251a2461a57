"""One list of enhancers from both methods, with their evidence and target genes."""
