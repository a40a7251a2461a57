"""Every plot, drawn from its table of numbers for the report and for files alike."""
