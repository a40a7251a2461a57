"""A simulated cohort in real file formats, with the truth that was planted in it."""
