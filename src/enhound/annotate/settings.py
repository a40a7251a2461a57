"""Settings of the list of enhancers, its activity score and its target genes."""

from typing import Annotated

from enhound.base.options import Option, Settings

EqtlDistance = Annotated[int, Option("Ignore eQTLs within this many bp of a TSS.", minimum=0)]
EQTL_DISTANCE = 2_000


class Activity(Settings):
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


class CombineSettings(Settings):
    site_width: Annotated[
        int, Option("Width of an enhancer centred on open chromatin, in bp.", 10, 100_000)
    ] = 500
    split_width: Annotated[
        int,
        Option("Without open chromatin, wide peaks are split to at most this many bp.", 10),
    ] = 2000
    flank_width: Annotated[
        int, Option("A call within this many bp of a sharper site is its flank.", minimum=0)
    ] = 1000
    join_width: Annotated[
        int, Option("REPTILE calls that flank each other join, if they span at most this.", 0)
    ] = 3000
    lone_score: Annotated[
        int,
        Option(
            "The score that a site must reach if it has only a weak peak or only REPTILE's call, "
            "and other data that find most sites miss it.",
            0,
            1000,
        ),
    ] = 700
    max_sites: Annotated[
        int,
        Option(
            "The most enhancers in a whole genome, and in proportion where only some chromosomes "
            "have data; 0 keeps all.",
            minimum=0,
        ),
    ] = 100_000
    promoter_distance: Annotated[
        int, Option("Calls centred within this many bp of a promoter's TSS are set apart.", 0)
    ] = 1000
    noncoding_distance: Annotated[
        int,
        Option("Calls centred within this many bp of any other TSS in use are set apart too.", 0),
    ] = 200


class SpecificitySettings(Settings):
    specific_margin: Annotated[
        float,
        Option(
            "How many times better a specific site must rank than in any other sample or "
            "condition, multiplied over the shared marks.",
            minimum=1,
        ),
    ] = 3.5
    specific_fdr: Annotated[
        float, Option("With replicates, the false discovery rate of specific sites.", 0, 1)
    ] = 0.05
