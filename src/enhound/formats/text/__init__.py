"""Text files and tables of any kind."""
