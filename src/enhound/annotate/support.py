"""Which lines of evidence find each site, and how far a user can build on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from enhound.annotate.placing import DEEP, GEP, REPTILE, is_acetylated
from enhound.annotate.score_features import ACETYL
from enhound.annotate.settings import CombineSettings
from enhound.annotate.strength import Ranked
from enhound.gep.feature_names import OPEN

TIER_SCORES = (650, 555)  # the least of tiers 1 and 2


@dataclass(frozen=True, eq=False)
class Support:
    """Each field has a value for each site."""

    is_acetylated: np.ndarray
    has_tested_peak: np.ndarray  # of acetylation, from a peak caller and not read off a track
    has_strong_peak: np.ndarray  # in the stronger half of its file
    is_open: np.ndarray
    is_closed: np.ndarray  # by a library deep enough to tell
    is_called_by_reptile: np.ndarray
    is_passed_over_by_reptile: np.ndarray

    @classmethod
    def of(
        cls,
        sites: pd.DataFrame,
        sources: Mapping[str, Ranked],
        method_scores: Mapping[str, np.ndarray],
        settings: CombineSettings,
        *,
        is_open_deep: bool,
        is_acetylation_tested: bool,
    ) -> Self:
        nowhere = np.zeros(len(sites), bool)

        def is_called(method: str) -> np.ndarray:
            return np.isfinite(method_scores[method]) if method in method_scores else nowhere

        def is_measured(name: str) -> np.ndarray:
            return sources[name].measured(sites) if name in sources else nowhere

        on_peak = on_strong_peak = nowhere
        if acetylation := sources.get(ACETYL):
            on_peak = is_acetylated(sites, acetylation.peaks, settings)
            on_strong_peak = acetylation.best(sites) > acetylation.regions["strength"].median()
        is_open = sources[OPEN].best(sites) > 0 if OPEN in sources else nowhere
        return cls(
            # GEP calls only on a peak caller's acetylation, so its calls stand in for that.
            is_acetylated=on_peak | is_called(GEP),
            has_tested_peak=(on_peak & is_acetylation_tested) | is_called(GEP),
            has_strong_peak=on_strong_peak,
            is_open=is_open,
            is_closed=is_measured(OPEN) & ~is_open & is_open_deep,
            is_called_by_reptile=is_called(REPTILE),
            is_passed_over_by_reptile=is_measured(REPTILE) & ~is_called(REPTILE),
        )

    @property
    def reptile_sensitivity(self) -> float | None:
        """The share that it calls of the sites with a tested peak, where it has data."""
        has_data = self.is_called_by_reptile | self.is_passed_over_by_reptile
        is_called = self.is_called_by_reptile[self.has_tested_peak & has_data]
        return float(is_called.mean()) if len(is_called) else None

    @property
    def is_enough(self) -> np.ndarray:
        """A site stays unless it is weak, and data that find most sites do not find it."""
        is_sure = self.has_tested_peak & (self.has_strong_peak | self.is_called_by_reptile)
        is_opposed = self.is_closed | (self.is_passed_over_by_reptile & ~self.has_tested_peak)
        if (self.reptile_sensitivity or 0) >= DEEP:
            is_opposed |= self.is_passed_over_by_reptile
        return self.is_open | is_sure | ~is_opposed

    def tiers(self, scores: np.ndarray) -> np.ndarray:
        """From 1, the surest, to 3. A site that is closed or shows no activity is one lower."""
        by_score = 1 + sum(scores < least for least in TIER_SCORES)
        is_doubtful = self.is_closed | ~(self.is_acetylated | self.is_called_by_reptile)
        return np.minimum(by_score + is_doubtful, len(TIER_SCORES) + 1)
