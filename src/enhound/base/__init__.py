"""What every other package builds on: errors, marks, options, threads and compiling."""
