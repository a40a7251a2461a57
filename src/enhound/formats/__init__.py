"""Every reader and writer; nothing else parses a file."""
