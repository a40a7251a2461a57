"""Naming regions by their place, and checking that files name their chromosomes alike."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.genome.chromosomes import SAME_ASSEMBLY, plain_name

PLACE = ["chrom", "start", "end"]
UNDERSCORED = "{}_{}_{}"  # as the original GEP's tables have it


def region_ids(regions: pd.DataFrame, template: str = "{}:{}-{}") -> list[str]:
    """Names made of the coordinates, which no other call or option can change."""
    return list(map(template.format, *(regions[name].tolist() for name in PLACE)))


def site_ids(regions: pd.DataFrame) -> np.ndarray:
    """Their own `id`s, or their places where they have none."""
    own = regions.reindex(columns=["id"])["id"].astype(object).fillna(".").to_numpy()
    return np.where(own == ".", np.array(region_ids(regions), object), own) if "." in own else own


def require_shared_chromosomes(files: Mapping[str, pd.DataFrame | None]) -> None:
    """Each must share one with the first. With no genome, unlike names would show only as zeros."""
    chromosomes = {
        name: set(map(plain_name, regions["chrom"].unique()))
        for name, regions in files.items()
        if regions is not None and len(regions)
    }
    first = next(iter(chromosomes), "")
    for name, found in chromosomes.items():
        if not found & chromosomes[first]:
            raise InputError(f"{first} and {name} have no chromosome in common. {SAME_ASSEMBLY}")
