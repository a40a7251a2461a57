"""The HTML report and its companions."""
