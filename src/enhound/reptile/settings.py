"""REPTILE's constants. The defaults are the paper's."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from enhound.base.errors import UsageError
from enhound.base.options import Input, Option

ModelName = Annotated[
    str | None,
    Option("A model file, or a bundled model's name; by default the best for the marks at hand."),
]
References = Annotated[
    list[str] | None, Option("A sample to measure deviations from; by default every other one.")
]
GenomeFile = Annotated[
    Path | None, Input("Chromosome sizes, .fai or FASTA; by default the bigWigs' chromosomes.")
]
Dmrs = Annotated[Path | None, Input("BED of differentially methylated regions.")]
RegionsTable = Annotated[Path, Input("Table of regions, from reptile-features.")]
DmrsTable = Annotated[Path | None, Input("Table of the regions' DMRs, from reptile-features.")]
BackgroundFile = Annotated[
    Path | None,
    Input("The tables' genome-wide background; by default PREFIX.background, if it is there."),
]
KeepFailedMarks = Annotated[bool, Option("Use a track even if it shows no enrichment.")]


@dataclass(frozen=True)
class WindowSettings:
    reptile_window: Annotated[int, Option("Width of the sliding windows, in bp.", minimum=100)] = (
        2000
    )
    reptile_step: Annotated[int, Option("Step between sliding windows, in bp.", minimum=10)] = 100

    def __post_init__(self) -> None:
        if self.reptile_step > self.reptile_window:
            raise UsageError("--reptile-step must not be larger than --reptile-window.")


@dataclass(frozen=True)
class CallSettings:
    reptile_cutoff: Annotated[
        float, Option("Score that a window or DMR must exceed.", minimum=0, maximum=1)
    ] = 0.5
    reptile_peak_distance: Annotated[
        int, Option("Windows centred this near a better one are part of its peak.", minimum=0)
    ] = 1000


@dataclass(frozen=True)
class TrainingSetSettings:
    reptile_positives: Annotated[
        int, Option("How many of the strongest distal EP300 peaks are enhancers.", minimum=1)
    ] = 5000
    reptile_promoter_ratio: Annotated[float, Option("Promoters for each enhancer.", minimum=0)] = (
        1.0
    )
    reptile_background_ratio: Annotated[
        float, Option("Random regions for each enhancer.", minimum=0)
    ] = 6.0
    reptile_region_width: Annotated[
        int, Option("Width of the training regions, in bp.", minimum=100)
    ] = 2000


@dataclass(frozen=True)
class TrainingSettings:
    reptile_recipe: Annotated[
        Literal["forest", "logistic", "reporter"],
        Option(
            "forest: the paper's. logistic: logistic regression in its place. reporter: the "
            "default models' recipe, which is best for labels from a reporter assay."
        ),
    ] = "forest"
    reptile_trees: Annotated[int, Option("Trees in each forest.", minimum=1, maximum=20_000)] = 2000
    reptile_leaf_size: Annotated[int, Option("Fewest regions in a tree's leaf.", minimum=1)] = 1
    reptile_no_deviation: Annotated[bool, Option("Train without deviation features.")] = False
