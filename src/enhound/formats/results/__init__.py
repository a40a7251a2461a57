"""What the steps write for people and for other programs."""
