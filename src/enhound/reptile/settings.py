"""REPTILE's constants. The defaults are the paper's."""

from typing import Annotated, Literal

from enhound.base.errors import UsageError
from enhound.base.options import Option, Settings


class WindowSettings(Settings):
    reptile_window: Annotated[int, Option("Width of the sliding windows, in bp.", minimum=100)] = (
        2000
    )
    reptile_step: Annotated[int, Option("Step between sliding windows, in bp.", minimum=10)] = 100

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.reptile_step > self.reptile_window:
            raise UsageError("--reptile-step must not be larger than --reptile-window.")


class CallSettings(Settings):
    reptile_cutoff: Annotated[
        float, Option("Score that a window or DMR must exceed.", minimum=0, maximum=1)
    ] = 0.5
    reptile_peak_distance: Annotated[
        int, Option("Windows centred this near a better one are part of its peak.", minimum=0)
    ] = 1000


class TrainingSetSettings(Settings):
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


class TrainingSettings(Settings):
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
