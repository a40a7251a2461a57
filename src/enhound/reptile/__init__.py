"""REPTILE: enhancers from the intensity of marks in a sample and in its references."""
