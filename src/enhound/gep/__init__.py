"""GEP: enhancers from peaks (Jhanwar et al. 2018)."""
