"""The constants of the GEP paper."""

from typing import Annotated

from enhound.base.errors import UsageError
from enhound.base.options import Option, Settings

_WIDEST = 1_000_000
GepWindow = Annotated[int, Option("Width of GEP's windows, in bp.", 1, _WIDEST)]
GEP_WINDOW = 500


class GepWindows(Settings):
    gep_window: GepWindow = GEP_WINDOW
    gep_step: Annotated[int, Option("Step between GEP's windows, in bp.", 1, _WIDEST)] = 250
    gep_promoter_upstream: Annotated[
        int, Option("Bases upstream of a TSS that GEP counts as promoter.", 0, _WIDEST)
    ] = 1000
    gep_promoter_downstream: Annotated[
        int, Option("Bases from a TSS downstream that GEP counts as promoter.", 0, _WIDEST)
    ] = 500


class GepCalling(Settings):
    gep_cutoff: Annotated[
        float, Option("GEP calls the windows that score above this.", minimum=0, maximum=1)
    ] = 0.5


class GepShares(Settings):
    gep_promoter_share: Annotated[float, Option("Promoters' part of the negatives.", 0, 100)] = 50.0
    gep_gene_body_share: Annotated[float, Option("Gene bodies' part.", 0, 100)] = 30.0
    gep_heterochromatin_share: Annotated[float, Option("Heterochromatin's part.", 0, 100)] = 20.0
    gep_primed_share: Annotated[
        float, Option("The part of open sites without H3K27ac; the paper has none.", 0, 100)
    ] = 25.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.gep_promoter_share + self.gep_gene_body_share + self.gep_heterochromatin_share:
            raise UsageError("At least one share of the paper's negatives must be above 0.")
