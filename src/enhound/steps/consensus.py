import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import pandas as pd

from enhound.annotate.consensus import (
    at_given_sites,
    best_call,
    called_in,
    calls_at,
    consensus_sites,
)
from enhound.annotate.placing import GEP, REPTILE
from enhound.annotate.score_features import marks_scored
from enhound.annotate.settings import CombineSettings, SpecificitySettings
from enhound.annotate.states import states_at
from enhound.annotate.targets import GENE_COLUMNS
from enhound.base.errors import InputError, UsageError
from enhound.base.kinds import Kind
from enhound.base.options import Input, Option, Output, Rows, Texts, Threads
from enhound.base.workers import spread_map
from enhound.compare.specificity import measure, specificity
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_blacklist, read_regions, write_bed6
from enhound.formats.results import tables
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.sheets.libraries import groups_of
from enhound.formats.sheets.samplesheet import Row
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE, region_ids, site_ids
from enhound.report.methods import listed
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.loading import load_sample
from enhound.steps.shared.ranking import RANKED_MARKS, rank_sample, read_method_calls
from enhound.steps.shared.states import read_states

log = logging.getLogger(__name__)

_CARRIED = ["centred_on", *GENE_COLUMNS]  # from a table of enhancers
_UNJUDGED = {
    "no_shared_mark": "the samples compared share neither open chromatin nor acetylation. Give "
    "every sample peaks or a track of one such mark",
    "no_data": "a sample has no data on their chromosome",
    "no_contrast": "not even their sample's best peak would lead the others enough. Its peaks "
    "differ neither in strength nor in width, or another sample has too few. Give peaks with "
    "strengths, tracks or reads",
}


class ConsensusFindings(Findings):
    """A group is a condition, or a sample without one."""

    consensus: int
    specific: dict[str, int]  # by group
    verdicts: dict[str, int] | None = None
    # Both are left out where no signal was compared, as in 0.1.0.
    groups: dict[str, str] | None = None  # by sample
    called: dict[str, int] | None = None  # by group, in any of its samples


def _sentence(rule: SpecificitySettings, found: list[ConsensusFindings]) -> str:
    groups = [group for each in found for group in (each.groups or {}).values()]
    if not groups:
        return "The samples' calls were merged into one list of consensus sites."
    tested = ""
    if len(set(groups)) < len(groups):
        tested = (
            ", and, with replicates, if a moderated Welch test of the log ranks agreed at a false "
            f"discovery rate of {rule.specific_fdr:g}"
        )
    return (
        "The best placed call at each place was kept as a consensus site, and scored in every "
        "sample. A site was specific to the one sample or condition that called it if its rank "
        "among the peaks of open chromatin and acetylation, multiplied over the shared marks, was "
        f"at least {rule.specific_margin:g} times better than in any other, where a missing peak "
        f"counted as its file's weakest{tested}."
    )


@step(Section.COHORT, "medium", sentence=_sentence)
def consensus(
    *,
    enhancers: Annotated[
        list[Path],
        Input("A sample's enhancers.bed, or enhancers.tsv for its genes too.", Kind.ENHANCERS),
    ],
    sample: Annotated[list[str], Option("The sample of each --enhancers, in the same order.")],
    genome: options.GenomeFile,
    output: Annotated[
        Path,
        Output("Table of enhancers with a score for each sample.", "consensus.tsv", Kind.CONSENSUS),
    ],
    bed: Annotated[Path | None, Output("The same enhancers as BED6.", "consensus.bed")] = None,
    site_calls: Annotated[
        Path | None,
        Output(
            "Table of each sample's calls at each site.",
            "consensus.calls.tsv",
            Kind.CONSENSUS_CALLS,
        ),
    ] = None,
    sheet: Annotated[
        list[Row] | None,
        Rows("Samplesheet of the peaks or tracks that combine read, with any conditions."),
    ] = None,
    calls: Annotated[
        list[Row] | None,
        Rows(
            "Sheet of the calls that combine read: sample, method (reptile or gep) and file.",
            sheet_flag="calls",
            row_flag="calls_file",
            label="method",
        ),
    ] = None,
    states: Annotated[Sequence[Path], Input("A sample's states.bed, from combine.")] = (),
    states_name: Annotated[Texts, Option("The sample of each --states, in order.")] = None,
    annotation: options.AnnotationFile | None = None,
    dmrs: Annotated[Path | None, Input("BED of the DMRs that combine read.", Kind.DMRS)] = None,
    blacklist: options.Blacklist = None,
    sites: options.Sites = None,
    settings: CombineSettings = CombineSettings(),
    rule: SpecificitySettings = SpecificitySettings(),
    threads: Threads = 1,
) -> ConsensusFindings:
    """List a cohort's enhancers, score each in every sample, and find the specific ones.

    A site is specific only if the signal says so, which takes the samples' peaks or tracks. Give
    what combine was given, and each sample is scored on the scale of its own enhancers.
    """
    if len(sample) != len(enhancers) or len(set(sample)) < len(sample):
        raise UsageError("Give each --enhancers a --sample of its own.")
    sheet, calls = sheet or [], calls or []
    groups = _groups(sample, sheet + calls)
    chromosomes = read_genome(genome)
    lists = {name: _read(path, chromosomes) for name, path in zip(sample, enhancers, strict=True)}
    places = consensus_sites(lists, settings.site_width)
    if sites:
        places = _frozen(read_regions(sites, chromosomes), places)
    called = called_in(places, lists)

    tss = read_annotation(annotation, chromosomes).tss if annotation else None
    dmr_regions = read_regions(dmrs, chromosomes) if dmrs else None
    unwanted = read_blacklist(blacklist, chromosomes)
    cohort = _Cohort(places[PLACE], chromosomes, tss, dmr_regions, unwanted, settings)
    inputs = [
        ([r for r in sheet if r.sample in ("", name)], _call_files(name, calls), lists[name])
        for name in sample
    ]
    scored, measured = zip(*spread_map(cohort.measure, inputs, threads, "consensus"), strict=True)
    scores, levels = (dict(zip(sample, each, strict=True)) for each in (scored, measured))

    files = options.by_name(states, states_name, "--states")
    stated = {name: read_states(path, chromosomes) for name, path in files.items()}
    judged = specificity(called, levels, groups, rule)
    table = pd.concat(
        [
            places[PLACE].assign(id=region_ids(places), score=places["score"]),
            called.sum(axis=1).rename("samples"),
            judged["specific_to"],
            pd.DataFrame(scores).add_prefix("score_"),
            called.add_prefix("called_"),
            states_at(places, stated).add_prefix("state_"),
            judged[["verdict", "lead", "fdr", "only_in"]].round({"lead": 2}),
            places[GENE_COLUMNS],
        ],
        axis="columns",
    )
    verdicts = dict(Counter(judged["verdict"].tolist()))
    _tell(verdicts, [name for name in sample if not levels[name]])
    tables.CONSENSUS.write(table, output)
    if site_calls:
        tables.CONSENSUS_CALLS.write(calls_at(table, lists), site_calls)
    if bed:
        write_bed6(table, bed)
    is_compared = judged["lead"].notna().any()
    group_of = {name: group for group, names in groups.items() for name in names}
    totals = {group: int(called[names].any(axis=1).sum()) for group, names in groups.items()}
    return ConsensusFindings(
        consensus=len(table),
        specific={group: int((judged["specific_to"] == group).sum()) for group in groups},
        verdicts=verdicts,
        groups=group_of if is_compared else None,
        called=totals if is_compared else None,
    )


@dataclass(frozen=True, eq=False)
class _Cohort:
    sites: pd.DataFrame
    genome: Genome
    tss: pd.DataFrame | None
    dmrs: pd.DataFrame | None
    blacklist: pd.DataFrame | None
    settings: CombineSettings

    def measure(
        self, sample: tuple[list[Row], dict[str, Path], pd.DataFrame], _threads: int
    ) -> tuple[np.ndarray, Any]:
        """A sample's scores and levels at the sites, from its files and its enhancers."""
        rows, files, enhancers = sample
        loaded = load_sample(rows, None, self.genome, from_tracks=RANKED_MARKS)
        peaks, calls = loaded.peaks(from_tracks=True), read_method_calls(files, self.genome)
        levels = measure(peaks, self.sites, self.genome)
        if not (calls or marks_scored(peaks)):
            return best_call(self.sites, enhancers), levels
        own = rank_sample(
            loaded,
            calls,
            self.genome,
            tss=self.tss,
            dmrs=self.dmrs,
            blacklist=self.blacklist,
            settings=self.settings,
        )
        return own.score(self.sites).round(), levels


def _frozen(given: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    outside = int((~intervals.overlaps(found, given)).sum())
    log.info("%s of %s called sites are not among --sites", f"{outside:,}", f"{len(found):,}")
    if outside > len(found) / 2:
        log.warning("Most enhancers lie outside --sites. Is it of this genome and tissue?")
    return at_given_sites(given, found)


def _groups(samples: list[str], rows: list[Row]) -> dict[str, list[str]]:
    """The samples of each condition. One without a condition is a group of its own."""
    conditions = groups_of(rows)
    groups: dict[str, list[str]] = {}
    for name in samples:
        groups.setdefault(conditions.get(name, name), []).append(name)
    return groups


def _read(path: Path, genome: Genome) -> pd.DataFrame:
    table = read_enhancers(path, genome).reindex(columns=[*PLACE, "id", "score", *_CARRIED])
    if (scores := pd.to_numeric(table["score"], errors="coerce")).isna().any():
        raise InputError("column 5 must hold a score on every row.", path)
    return table.assign(id=site_ids(table), score=scores.astype(float))


def _call_files(sample: str, rows: list[Row]) -> dict[str, Path]:
    files = {}
    for row in (row for row in rows if row.sample == sample):
        if row.mark not in (REPTILE, GEP) or row.mark in files:
            raise UsageError(f"Give {sample} at most one file each of reptile and gep.")
        files[row.mark] = row.file
    return files


def _tell(verdicts: dict[str, int], unmeasured: list[str]) -> None:
    log.info(
        "%s consensus enhancers, %s of them specific",
        f"{sum(verdicts.values()):,}",
        f"{verdicts.get('specific', 0):,}",
    )
    for verdict, reason in _UNJUDGED.items():
        if count := verdicts.get(verdict):
            whose = f" None was given for {listed(unmeasured)}." if unmeasured else ""
            log.warning("%s sites cannot be called specific: %s.%s", f"{count:,}", reason, whose)
