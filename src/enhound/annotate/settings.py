"""Settings of the activity score and the target genes."""

from dataclasses import dataclass
from typing import Annotated

from enhound.base.options import Option

EqtlDistance = Annotated[int, Option("Ignore eQTLs within this many bp of a TSS.", minimum=0)]
EQTL_DISTANCE = 2_000


@dataclass(frozen=True)
class Activity:
    motif_chance: Annotated[
        float,
        Option(
            "How often random sequence of an enhancer's length and GC content may earn the motif "
            "point, over all the matrices.",
            minimum=0,
            maximum=1,
        ),
    ] = 0.05
    eqtl_tss_distance: EqtlDistance = EQTL_DISTANCE
