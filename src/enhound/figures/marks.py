"""How marks and their units look in every figure."""

from enhound.base.marks import Role, fills
from enhound.figures.drawing import BLUE, GREEN, GREY, ORANGE, YELLOW

_BY_ROLE = {
    Role.ACTIVITY: GREEN,
    Role.PRIMING: YELLOW,
    Role.PROMOTER: ORANGE,
    Role.OPEN: BLUE,
    Role.FLANK | Role.COACTIVATOR: "#cc79a7",
    Role.ACETYLATION | Role.GENE_BODY: "#56b4e9",
    Role.METHYLATION | Role.SILENCING: "#000000",
}
UNITS = {
    "fold": "log2 fold change",
    "linear": "coverage",
    "methylation": "share methylated",
    "peaks": "peak percentile",
}
CEILINGS = {"methylation": 1, "peaks": 100}
OF_FOLD = "Fold change is over the control or background."
OF_PEAKS = "A peak is as high as its percentile among the peaks of its file, by strength."


def mark_colour(mark: str) -> str:
    return next((colour for role, colour in _BY_ROLE.items() if fills(mark, role)), GREY)
