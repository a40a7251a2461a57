"""How a tree's splits are coded, for growing, storing and scoring alike."""

LEVELS = 256
MAX_TREES = 65_535
MAX_DEPTH = 250

# What hangs from one side of a split.
NO, YES, SUBTREE = 0, 1, 2
