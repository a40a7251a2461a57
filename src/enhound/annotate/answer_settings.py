"""Which sites are rows of the answer."""

from dataclasses import dataclass
from typing import Annotated

from enhound.annotate.combine_settings import CombineSettings
from enhound.base.options import Option


@dataclass(frozen=True)
class AnswerSettings(CombineSettings):
    lone_score: Annotated[
        int,
        Option(
            "The score that a site must reach if only one of open chromatin, REPTILE and GEP "
            "finds it, where the sample has more.",
            0,
            1000,
        ),
    ] = 555
    max_sites: Annotated[
        int,
        Option(
            "The most enhancers in a whole genome, and in proportion where only some chromosomes "
            "have data; 0 keeps all.",
            minimum=0,
        ),
    ] = 72_000
    noncoding_distance: Annotated[
        int, Option("Calls centred within this many bp of any other TSS are set apart too.", 0)
    ] = 200
