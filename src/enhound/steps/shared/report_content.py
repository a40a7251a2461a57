"""What the report says of a run, from its record and from what its steps found."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from enhound.annotate.score import SCORE_MODEL
from enhound.compare.library_checks import FAILED, MISPLACED
from enhound.figures.conditions import by_condition
from enhound.formats.annotation.sizes import assembly_of
from enhound.formats.results.run_record import PEAKS, Run, SampleRecord
from enhound.formats.stored.catalogue import bundled_models
from enhound.gep.feature_names import named_as_in
from enhound.quality.measure import Measure
from enhound.report import cohort_pictures, heat_pictures, meaning_pictures, status, summary
from enhound.report.checks import check_summaries
from enhound.report.cohort import Cohort
from enhound.report.explorer import Listing
from enhound.report.findings import Story
from enhound.report.meaning import Meaning
from enhound.report.page import Report
from enhound.report.privacy import folder_remover
from enhound.report.sample_part import SamplePart
from enhound.steps.combine import EnhancerFindings
from enhound.steps.compare import ChangeFindings
from enhound.steps.gep_predict import GepFindings
from enhound.steps.link_genes import LinkFindings
from enhound.steps.prepare_sample import SampleFindings
from enhound.steps.shared.comparison_pictures import comparison_pictures
from enhound.steps.shared.methods_text import methods_paragraph, recorded_findings
from enhound.steps.shared.report_inputs import Files, tests_of, title_of
from enhound.steps.shared.report_meaning import tests_of_sites
from enhound.steps.shared.reptile_inputs import ChoiceFindings

FACTORS_LISTED = 3  # for each subset
_LIBRARY_DOUBTS = {
    FAILED: "Its library {library} shows no enrichment.",
    MISPLACED: "Its library {library} resembles {resembles}, and not {group}.",
}


class _Found:
    """The findings of a run's steps."""

    def __init__(self, run: Run):
        self._all = [(notes, recorded_findings(notes)) for notes in run.steps]

    def of(self, kind: Any) -> dict[str, Any]:
        """By sample, the last of this kind."""
        return {notes.sample: found for notes, found in self._all if isinstance(found, kind)}

    @property
    def measures(self) -> list[tuple[str, Measure]]:
        return [(n.sample, each) for n, found in self._all for each in found.measures(n.mark)]

    def doubts(self) -> Iterator[tuple[str, str]]:
        failed = {sample: found.failed for sample, found in self.of(SampleFindings).items()}
        for sample, marks in failed.items():
            for mark, why in marks.items():
                yield sample, f"Its {mark} {why}, and was left out."
        for sample, choice in self.of(ChoiceFindings).items():
            for mark in choice.marks_left_out or ():
                if mark not in failed.get(sample, ()):
                    yield sample, f"Its {mark} has no usable signal, and REPTILE left it out."
        tests = (found for _, found in self._all if isinstance(found, ChangeFindings))
        for each in (library for found in tests for library in found.libraries or ()):
            if doubt := _LIBRARY_DOUBTS.get(each["verdict"]):
                yield each["sample"], doubt.format(**each)
        for sample, measure in self.measures:
            if measure.is_low:
                yield (
                    sample,
                    f"{measure.name}: {measure.value:.2g}, where sound data reach "
                    f"{measure.least:g}.",
                )


def gather(
    run: Run,
    parts: dict[str, SamplePart],
    cohort: Cohort,
    genes: pd.DataFrame | None,
    variants: pd.DataFrame | None,
    meaning: Meaning,
    story: Story,
    counts: Files,
) -> Report:
    found, private = _Found(run), folder_remover(run)
    ranked, links = found.of(EnhancerFindings), found.of(LinkFindings)
    odd = list(status.odd_counts({name: len(each.calls) for name, each in parts.items()}))
    odd += [
        (name, f"Its table is not as this run made it, with {ranked[name].enhancers:,} enhancers.")
        for name, each in parts.items()
        if name in ranked and ranked[name].enhancers not in (None, len(each.calls))
    ]
    standings = status.standings(run, [*found.doubts(), *odd])
    concerns = status.concerns(run, odd)
    specific = {name: cohort.specific.get(group) for name, group in cohort.groups.items()}
    apart = {name: each.promoter_proximal for name, each in ranked.items()}
    cut = {name: each.beyond_max_sites for name, each in ranked.items() if each.beyond_max_sites}
    searched = [sample for sample in run.samples if sample.name in parts]
    counted = found.of(GepFindings | EnhancerFindings)
    peaks = {s.name: _peak_counts(s, counted[s.name]) for s in searched if s.name in counted}
    used = {name for sample in searched for name in sample.models.values()}
    used |= {SCORE_MODEL for each in ranked.values() if each.marks}
    used |= {each.model for each in links.values()}
    about = {
        "assembly": assembly_of(run.genome),
        "margin": run.options.get("specific_margin"),
        "samples": [
            _about(sample, parts[sample.name], ranked.get(sample.name), links.get(sample.name))
            for sample in searched
        ],
    }
    tested = tests_of_sites(cohort.enrichment, meaning.leading_motifs)
    factors = [] if tested is None else list(meaning_pictures.factor_pictures(tested))
    around = [parts[n].around for n in by_condition(parts, cohort.groups) if len(parts[n].around)]
    shows_activity = any(part.evidence for part in parts.values())
    return Report(
        run=run,
        listing=Listing(
            run.genome, list(parts.values()), cohort, genes, variants, about, story.filters
        ),
        scope=summary.scope(run, list(parts.values())),
        standings=standings.assign(Why=standings["Why"].map(private)),
        enhancers=summary.enhancers_table(
            run,
            parts,
            specific,
            apart if run.options.get("annotation") else {},
            cut,
            {name: each.marks for name, each in ranked.items()},
        ),
        candidates=[name for name in parts if name in ranked and ranked[name].candidates_only],
        capped=[name for name in parts if name in cut],
        quality=summary.quality_table(run, found.measures),
        least={each.name: each.least for _, each in found.measures},
        peaks=summary.by_sample({name: own for name, own in peaks.items() if own}),
        concerns=concerns.assign(Warning=concerns["Warning"].map(private)),
        skipped=list(map(private, run.skipped)),
        checks=check_summaries([c | {"message": private(c["message"])} for c in run.checks]),
        cohort=list(cohort_pictures.cohort_pictures(cohort)),
        heatmap=heat_pictures.heat_picture(around, cohort.groups) if around else None,
        tests=_test_table(run),
        changes=[*comparison_pictures(run, cohort, counts), *factors],
        factors=None if tested is None else _factor_table(tested),
        meaning=meaning,
        story=story,
        methods=methods_paragraph(run, [] if shows_activity else ["activity-score"]),
        cards={model.name: model.card for model in bundled_models() if model.name in used},
    )


def _test_table(run: Run) -> pd.DataFrame:
    headings = {
        "regions": "Sites",
        "changed": "Changed",
        "gained": "Gained",
        "lost": "Lost",
        "depends_on_scale": "Depend on the scale",
    }
    facts = {title_of(name, notes.facts): notes.facts for name, notes in tests_of(run).items()}
    table = pd.DataFrame(list(facts.values()), pd.Index(facts, name="Test"), list(headings))
    table["depends_on_scale"] = table["depends_on_scale"].mask(table["depends_on_scale"] == 0)
    return table.dropna(axis="columns", how="all").astype("Int64").rename(columns=headings)


def _peak_counts(sample: SampleRecord, found: GepFindings | EnhancerFindings) -> dict[str, int]:
    """Under the sample's own names, where GEP's features call ATAC DNase."""
    own = [key.removesuffix(PEAKS) for key in sample.files if key.endswith(PEAKS)]
    counts = (found.peaks or {}).items()
    return {" and ".join(named_as_in(own, [mark])) or mark: count for mark, count in counts}


def _about(
    sample: SampleRecord,
    part: SamplePart,
    ranked: EnhancerFindings | None,
    links: LinkFindings | None,
) -> dict[str, Any]:
    return {
        "name": sample.name,
        "calls": len(part.calls),
        "methods": sample.methods,
        "scoredOn": ranked and ranked.marks,
        "areCandidates": ranked and ranked.candidates_only,
        "cutoff": links and links.cutoff,
        "evidence": part.evidence,
        "lanes": list(part.units.items()),
    }


def _factor_table(enrichment: pd.DataFrame) -> pd.DataFrame:
    best = meaning_pictures.enriched_factors(enrichment).groupby("subset").head(FACTORS_LISTED)
    headings = {
        "subset": "Sites",
        "name": "Factor",
        "observed": "Sites with it",
        "size": "Of",
        "fold": "Fold",
        "qvalue": "FDR",
    }
    return best.sort_values("subset", kind="stable")[list(headings)].rename(columns=headings)
