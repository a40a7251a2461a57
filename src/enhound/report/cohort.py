"""What a run found across its samples."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True, eq=False)
class Comparison:
    name: str  # as its file is named
    b: str | None  # None for a trend or an interaction
    title: str
    # For each site: log10 of `mean`, log2 `fold`, -log10 of `fdr`, `direction`, and the best `gene`
    # unless its link is weak.
    table: pd.DataFrame
    most_fdr: float  # of a site that changes

    @property
    def is_tested(self) -> bool:
        return bool(self.table["fdr"].notna().any())


@dataclass(frozen=True, eq=False)
class Cohort:
    """With one sample, its calls are the sites."""

    sites: pd.DataFrame  # with `specific_to`, `verdict` and `lead`, where the signal was compared
    scores: pd.DataFrame  # a column for each sample
    called: pd.DataFrame  # likewise
    groups: dict[str, str]  # by sample
    comparisons: list[Comparison]
    enrichment: pd.DataFrame | None

    @property
    def specific(self) -> dict[str, int]:
        """The number of sites of each group, if they were judged."""
        if "verdict" not in self.sites:
            return {}
        counts = self.sites["specific_to"].value_counts()
        return {group: int(counts.get(group, 0)) for group in self.groups.values()}
