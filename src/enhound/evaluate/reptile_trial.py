"""REPTILE's recipe and the paper's ablations of it, set up for cross-validation."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.evaluate.trials import FULL, Trial
from enhound.genome.feature_tables import FeatureTable, FeatureTables
from enhound.models.folds import Mask
from enhound.models.model import Candidates, Classifier, Model
from enhound.reptile.scoring import Scorer
from enhound.reptile.settings import TrainingSettings
from enhound.reptile.training import Examples, train_model
from enhound.tracks.track import Spans, Tracks


@dataclass(frozen=True)
class Variant:
    """A way to train on `examples` and then to score `tested`, which has the same regions."""

    examples: Examples
    tested: FeatureTables
    settings: TrainingSettings
    models: Candidates
    seed: int

    def train(self, rows: Mask, threads: int = 1) -> Model:
        """`rows` runs over the known labels, one sample after another."""
        labels = _label_matrix(self.examples)
        known = ~np.isnan(labels)
        labels[known] = np.where(rows, labels[known], np.nan)
        labelled = [
            (target, kept)
            for (target, _), kept in zip(self.examples.labelled, labels, strict=True)
            if not np.isnan(kept).all()
        ]
        if not labelled:
            raise InputError("a fold leaves no labelled region to train on.")
        return train_model(
            Examples(self.examples.tables, labelled), self.settings, self.models, self.seed, threads
        )

    def __call__(self, train: Mask, test: Mask) -> np.ndarray:
        model = self.train(train)
        scores = [Scorer(model, t).score_tables(self.tested) for t, _ in self.examples.labelled]
        return np.array(scores)[~np.isnan(_label_matrix(self.examples))][test]


def reptile_trial(full: Variant, others: Mapping[str, Variant]) -> Trial:
    labels = _label_matrix(full.examples)
    sample, element = np.nonzero(~np.isnan(labels))
    names = np.array([target.sample for target, _ in full.examples.labelled])
    examples = pd.DataFrame(
        {"label": labels[sample, element] == 1, "sample": names[sample], "element": element}
    )
    if (chromosomes := full.examples.tables.regions.chromosomes) is not None:
        examples["chrom"] = chromosomes.to_numpy()[element]

    def fit(threads: int) -> dict[str, tuple[Classifier, list[str]]]:
        model = full.train(np.ones(len(examples), bool), threads)
        inputs = [*model.feature_names, "log width"]  # only an activity classifier has the last
        return {role: (c, inputs[: c.feature_count]) for role, c in model.classifiers.items()}

    return Trial(examples, {FULL: full, **others}, fit)


def ablated(full: Variant, places: pd.DataFrame | None, tracks: Tracks) -> dict[str, Variant]:
    """The variants that differ from the full one. Shuffling DMRs needs `places` and `tracks`."""
    variants = {}
    tables = full.examples.tables
    if any(full.examples.marks().values()) and not full.settings.reptile_no_deviation:
        settings = replace(full.settings, reptile_no_deviation=True)
        variants["no_references"] = replace(full, settings=settings)
    if tables.dmrs is not None:
        bare = FeatureTables(tables.regions, None, tables.owners[:0])
        variants["no_dmrs"] = replace(
            full, examples=replace(full.examples, tables=bare), tested=bare
        )
        rng = np.random.default_rng(full.seed)
        if places is None:
            owners = rng.permutation(len(tables.regions.ids))[tables.owners]
            variants["swapped_dmrs"] = replace(full, tested=replace(tables, owners=owners))
        else:
            owners, moved = shuffled_dmrs(places, tables.dmrs.widths, rng)
            shuffled = FeatureTables(tables.regions, _measured(tables.dmrs, moved, tracks), owners)
            variants["shuffled_dmrs"] = replace(full, tested=shuffled)
    return variants


def shuffled_dmrs(
    regions: pd.DataFrame, widths: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, pd.DataFrame]:
    """Each DMR's new region and place, drawn evenly from all the places where it fits whole."""
    room = (regions["end"] - regions["start"]).to_numpy()
    owners = np.empty(len(widths), np.intp)
    for width in np.unique(widths):
        fits = np.maximum(room - width + 1, 0)
        if not fits.any():
            raise InputError(f"a DMR of {width:,} bp is wider than every region.")
        owners[widths == width] = rng.choice(
            len(room), (widths == width).sum(), p=fits / fits.sum()
        )
    homes = regions.iloc[owners]
    starts = homes["start"].to_numpy() + rng.integers(0, room[owners] - widths + 1)
    return owners, homes.assign(start=starts, end=starts + widths)


def _measured(dmrs: FeatureTable, places: pd.DataFrame, tracks: Tracks) -> FeatureTable:
    """The table with the tracks' means at other places."""
    for mark, samples in dmrs.columns.items():
        if absent := samples.keys() - tracks.get(mark, {}):
            raise InputError(f"the samplesheet has no bigWig for {mark} of {min(absent)}.")
    spans = Spans(places)
    columns = {
        mark: {sample: tracks[mark][sample].means(spans) for sample in samples}
        for mark, samples in dmrs.columns.items()
    }
    return replace(dmrs, columns=columns)


def _label_matrix(examples: Examples) -> np.ndarray:
    return np.array([labels for _, labels in examples.labelled], float)
