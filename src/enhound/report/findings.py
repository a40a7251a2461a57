"""What a run found, as the report's first screen tells it."""

from dataclasses import dataclass

import pandas as pd

from enhound.report.outcomes import Outcome, Subset
from enhound.report.variants import VariantTables


@dataclass(frozen=True, eq=False)
class Story:
    tests: list[Outcome]
    groups: list[Subset]  # each group's specific sites or, with one group, its super-enhancers
    variants: VariantTables
    cutoff: float  # the score from which a link to a gene counts
    tested_for_gene_sets: list[str]  # subsets, by name

    @property
    def subsets(self) -> list[Subset]:
        return [*(subset for test in self.tests for subset in test.subsets), *self.groups]

    @property
    def filters(self) -> list[Subset]:
        """Those that the list of calls needs a column for."""
        return [subset for subset in self.subsets if subset.members is not None]

    def labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        """With its "Sites" in plain words, and in the order in which the page tells of them."""
        labels = {subset.name: subset.label for subset in self.subsets}
        places = {name: place for place, name in enumerate(labels)}
        table = table.sort_values("Sites", key=lambda names: names.map(places), kind="stable")
        return table.assign(Sites=[labels.get(name, name) for name in table["Sites"]])


def leading(table: pd.DataFrame | None, subset: Subset, column: str, most: int) -> list[str]:
    """The first entries that a table of pathways or factors has for these sites."""
    if table is None:
        return []
    return table.loc[table["Sites"] == subset.name, column].unique().tolist()[:most]
