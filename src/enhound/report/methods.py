"""A methods paragraph for a paper, from what the run did."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from enhound.annotate.combine_settings import CombineSettings
from enhound.annotate.settings import Activity
from enhound.dmr.settings import DmrSettings
from enhound.formats.results.run_record import Run
from enhound.formats.sheets.evidence import SCORED
from enhound.gep.settings import GepCalling, GepShares, GepWindows
from enhound.reptile.settings import (
    CallSettings,
    TrainingSetSettings,
    TrainingSettings,
    WindowSettings,
)
from enhound.tracks.chip_settings import CountSettings, FoldChangeSettings

SETTINGS = (
    CountSettings,
    FoldChangeSettings,
    DmrSettings,
    WindowSettings,
    CallSettings,
    GepWindows,
    GepCalling,
    CombineSettings,
    Activity,
    TrainingSetSettings,
    TrainingSettings,
    GepShares,
)
DEFAULTS = {name: value for kind in SETTINGS for name, value in asdict(kind()).items()}
EVIDENCE = ("chromatin peaks", "motifs", "validated enhancers", "TF binding", "chromatin loops")
REFERENCES = {
    "He et al. 2017": (
        "He Y et al. (2017) Improved regulatory element prediction based on tissue-specific local "
        "epigenomic signatures. PNAS. doi:10.1073/pnas.1618353114"
    ),
    "Jhanwar et al. 2018": (
        "Jhanwar S, Ossowski S, Davila-Velderrain J (2018) bioRxiv. doi:10.1101/421230"
    ),
}


def methods_paragraph(run: Run) -> str:
    options = DEFAULTS | {name: value for name, value in run.options.items() if value is not None}
    libraries = listed(f"{name} {version}" for name, version in run.libraries.items())
    opening = f"Enhancers were predicted with enhound {run.version}"
    sentences = [f"{opening} ({libraries})." if libraries else f"{opening}."]
    sentences += [*_tracks(run, options), *_calls(run, options), *_answer(run, options)]
    changed = [
        f"--{name.replace('_', '-')} {options[name]}".removesuffix(" True")
        for name, default in DEFAULTS.items()
        if options[name] != default
    ]
    if changed:
        sentences.append(f"These settings differed from the defaults: {', '.join(changed)}.")
    return " ".join(sentences)


def references(paragraph: str) -> list[str]:
    return [reference for key, reference in REFERENCES.items() if key in paragraph]


def listed(words: Iterable[str]) -> str:
    *most, last = list(dict.fromkeys(words)) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def _tracks(run: Run, options: dict[str, Any]) -> Iterator[str]:
    if run.ran("wgbs-bin"):
        yield f"CpG methylation was averaged over reads in {options['wgbs_bin_size']} bp bins."
    if chips := [notes for notes in run.steps if notes.step == "chip-fold-change"]:
        against = " or ".join(
            dict.fromkeys(
                "the control" if notes.facts.get("has_control") else "the library's own mean"
                for notes in chips
            )
        )
        yield (
            f"Reads with mapping quality of at least {options['chip_min_mapq']} were counted in "
            f"{options['chip_bin_size']} bp bins (single-end ChIP reads extended to "
            f"{options['chip_fragment_length']} bp) and compared with {against}."
        )
    if run.ran("call-dmrs"):
        yield (
            "Differentially methylated regions (DMRs) were called as in He et al. 2017: sites "
            f"significant at a false discovery rate of {options['fdr']:g} were joined if within "
            f"{options['dmr_max_gap']} bp, and blocks of at least {options['dmr_min_sites']} sites "
            f"were extended by {options['dmr_extension']} bp on each side."
        )


def _models(run: Run, method: str) -> str:
    users: dict[str, list[str]] = {}
    for sample in run.samples:
        if method in sample.models:
            users.setdefault(sample.models[method], []).append(sample.name)
    if len(users) == 1:
        return f"the model {listed(users)}"
    return "the models " + listed(f"{name} ({', '.join(names)})" for name, names in users.items())


def _calls(run: Run, options: dict[str, Any]) -> Iterator[str]:
    if run.ran("reptile-train"):
        yield "A REPTILE model was trained on this study's EP300 peaks."
    if run.ran("gep-train"):
        yield "A GEP model was trained on this study's known enhancers."
    if predictions := [notes.facts for notes in run.steps if notes.step == "reptile-predict"]:
        marks = listed(mark for facts in predictions for mark in facts.get("marks", []))
        compared = any(facts.get("references") for facts in predictions)
        yield (
            f"REPTILE (He et al. 2017) scored {'DMRs and ' * ('dmrs' in run.cohort)}"
            f"{options['reptile_window']:,} bp windows at {options['reptile_step']} bp steps with "
            f"{_models(run, 'REPTILE')}, from {marks.replace('Meth', 'methylation')}"
            f"{' and their deviations from reference samples' * compared}; peaks of the score "
            f"above {options['reptile_cutoff']:g} were called."
        )
    if run.ran("gep-predict"):
        yield (
            f"GEP (Jhanwar et al. 2018) scored acetylated {options['gep_window']} bp windows "
            f"outside promoters from peak calls with {_models(run, 'GEP')}; windows above "
            f"{options['gep_cutoff']:g} were shrunk to their peaks and merged."
        )


def _answer(run: Run, options: dict[str, Any]) -> Iterator[str]:
    if run.ran("combine"):
        yield (
            "Calls were resolved into non-overlapping enhancers, centred on open chromatin or a "
            "DMR where there was one."
        )
    combined = [notes.facts for notes in run.steps if notes.step == "combine"]
    if any(facts.get("below_lone_score") for facts in combined):
        yield (
            "Where both methods ran, a call made by only one needed a score of "
            f"{options['lone_score']} out of 1,000."
        )
    if any(facts.get("beyond_max_sites") for facts in combined):
        yield (
            f"Beyond {options['max_sites']:,} enhancers in a sample, the weakest that only GEP "
            "called were dropped."
        )
    if options.get("annotation"):
        yield (
            f"Calls centred within {options['promoter_distance']:,} bp of a promoter's "
            "transcription start site were set apart."
        )
    if options.get("blacklist"):
        yield "Calls in blacklisted regions were removed."
    used = {kind for notes in run.steps for kind in notes.facts.get("evidence_support", ())}
    if kinds := [name for kind, name in zip(SCORED, EVIDENCE, strict=True) if kind in used]:
        yield (
            "The activity score (Jhanwar et al. 2018) gave one point for each overlapping kind of "
            f"evidence: {listed(kinds)}."
        )
