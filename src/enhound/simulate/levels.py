"""How much of each histone mark each state carries.

Levels are log2 fold changes over 2 kb. They follow the mouse ES cell regions of He et al. 2017:
random regions for the background, the three quarters of EP300 sites with the most H3K27ac for
active enhancers, and TSSs split by methylation for active and bivalent promoters. Primed
enhancers are our guess, between the background and the weakest EP300 sites. H3K27ac at
active promoters is higher than there, so that nearly all have a peak, as in human cell lines.
"""

from typing import NamedTuple

from enhound.simulate.truth import State


class Level(NamedTuple):
    mean: float
    slope: float  # change for one standard deviation of the element's strength
    scatter: float  # standard deviation between loci of equal strength


class Mark(NamedTuple):
    background: float
    unevenness: float  # standard deviation of the background's natural log
    enhancer: Level
    primed: Level
    promoter: Level
    bivalent: Level

    def levels(self) -> dict[State, Level]:
        return {
            State.ENHANCER: self.enhancer,
            State.PRIMED: self.primed,
            State.PROMOTER: self.promoter,
            State.BIVALENT: self.bivalent,
        }


# fmt: off
HISTONE_MARKS = {
    "H3K4me1":  Mark(-0.5, 0.45, Level(0.9, 0.0, 0.5),   Level(0.5, 0.2, 0.4),
                                 Level(-1.0, -0.3, 0.5), Level(0.0, 0.0, 0.4)),
    "H3K4me2":  Mark(-3.4, 0.60, Level(1.7, 0.2, 0.9),   Level(-1.0, 0.3, 0.9),
                                 Level(3.6, 0.3, 0.4),   Level(1.8, 0.5, 1.0)),
    "H3K4me3":  Mark(-1.5, 0.45, Level(0.5, 0.4, 1.2),   Level(-1.1, 0.2, 0.5),
                                 Level(3.1, 0.4, 0.4),   Level(0.9, 0.5, 0.9)),
    "H3K27ac":  Mark(-0.8, 0.45, Level(2.8, 0.9, 0.0),   Level(-0.4, 0.3, 0.0),
                                 Level(2.8, 0.5, 0.0),   Level(-0.8, 0.3, 0.0)),
    "H3K27me3": Mark(0.6, 0.55,  Level(-1.9, -0.3, 0.6), Level(-0.4, -0.2, 0.5),
                                 Level(-1.3, -0.5, 0.8), Level(1.0, 0.0, 1.0)),
    "H3K9ac":   Mark(-0.4, 0.45, Level(1.3, 0.5, 0.5),   Level(-0.2, 0.2, 0.3),
                                 Level(2.4, 0.5, 0.3),   Level(0.9, 0.3, 0.6)),
}
# fmt: on
