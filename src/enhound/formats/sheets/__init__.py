"""The sheets that list a user's files, and what those files are."""
