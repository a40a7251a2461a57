"""What changes between groups of samples, and super-enhancers."""
