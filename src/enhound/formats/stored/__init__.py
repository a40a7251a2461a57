"""Archives of arrays that later releases must open: models and reference panels."""
