"""Calls judged by what lies near them (REPTILE's measures) and under them (GEP's)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from enhound.evaluate.metrics import share
from enhound.genome import intervals


@dataclass(frozen=True)
class Landmarks:
    """TSSs, with the open sites and binding sites that are further than `near` from any."""

    tss: pd.DataFrame
    dhs: pd.DataFrame | None
    tfbs: pd.DataFrame | None
    near: int

    @classmethod
    def distal(
        cls, tss: pd.DataFrame, dhs: pd.DataFrame | None, tfbs: pd.DataFrame | None, near: int
    ) -> Self:
        def keep(sites: pd.DataFrame | None) -> pd.DataFrame | None:
            return None if sites is None else sites[intervals.nearest(sites, tss)[1] > near]

        return cls(tss, keep(dhs), keep(tfbs), near)


def extent(calls: pd.DataFrame) -> dict[str, float]:
    widths = calls["end"] - calls["start"]
    return {"calls": len(calls), "bases": _bases(calls), "median_width": widths.median()}


def landmark_metrics(calls: pd.DataFrame, landmarks: Landmarks) -> dict[str, float]:
    """Shares of the calls by what lies near their centres, and the resolution in bases."""
    centres = intervals.centres(calls)
    proximal = intervals.nearest(centres, landmarks.tss)[1] <= landmarks.near
    metrics = {"misclassification_rate": _mean(proximal)}
    is_open = is_bound = np.zeros(len(calls), bool)
    if landmarks.dhs is not None:
        distances = intervals.nearest(centres, landmarks.dhs)[1]
        is_open = distances <= landmarks.near
        metrics["validation_rate"] = _mean(is_open & ~proximal)
        metrics["near_distal_dhs"] = _mean(is_open)
        metrics["resolution"] = _mean(distances[is_open])
    if landmarks.tfbs is not None:
        is_bound = intervals.nearest(centres, landmarks.tfbs)[1] <= landmarks.near
        metrics["tfbs_validation_rate"] = _mean(is_bound & ~proximal)
    if landmarks.dhs is not None and landmarks.tfbs is not None:
        metrics |= {
            "category_tss_proximal": _mean(proximal),
            "category_tfbs_and_dhs": _mean(~proximal & is_bound & is_open),
            "category_tfbs": _mean(~proximal & is_bound & ~is_open),
            "category_dhs": _mean(~proximal & ~is_bound & is_open),
            "category_unknown": _mean(~proximal & ~is_bound & ~is_open),
        }
    return metrics


def evidence_metrics(calls: pd.DataFrame, evidence: pd.DataFrame) -> dict[str, float]:
    """PPV, recall and their harmonic mean. Evidence that overlaps itself counts once."""
    sites = intervals.merge(evidence, -1)
    covered = intervals.covered_bases(sites, calls)
    levels = {
        "bases": (share(covered.sum(), _bases(calls)), share(covered.sum(), _bases(sites))),
        "count": (
            share(intervals.overlaps(calls, sites).sum(), len(calls)),
            share(np.count_nonzero(covered), len(sites)),
        ),
    }
    metrics = {}
    for level, (ppv, recall) in levels.items():
        metrics[f"ppv_by_{level}"] = float(ppv)
        metrics[f"recall_by_{level}"] = float(recall)
        metrics[f"f_by_{level}"] = float(2 * ppv * recall / (ppv + recall or 1))
    return metrics


def _bases(regions: pd.DataFrame) -> int:
    merged = intervals.merge(regions)
    return int((merged["end"] - merged["start"]).sum())


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if len(values) else np.nan
