"""Which genes each enhancer acts on."""
