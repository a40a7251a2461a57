"""The findings in a few tables, and what it covers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from enhound.formats.annotation.sizes import assembly_of
from enhound.formats.results.run_record import Run, SampleRecord
from enhound.genome.contigs import main_chromosomes, named
from enhound.quality.measure import Measure
from enhound.report.methods import listed, whom
from enhound.report.privacy import bare_name
from enhound.report.sample_part import SamplePart

ENHANCERS, COVERED, SPECIFIC = "Enhancers", "% of genome", "Specific"


def enhancers_table(
    run: Run,
    parts: Mapping[str, SamplePart],
    specific: Mapping[str, int | None],
    near_promoters: Mapping[str, int],
    beyond_limit: Mapping[str, int],
    scored_marks: Mapping[str, list[str] | None],
) -> pd.DataFrame:
    """A row for each sample that was searched. Only its chromosomes with data count."""
    sizes = {
        name: sum(run.genome.sizes[chrom] for chrom in part.chromosomes) or 1
        for name, part in parts.items()
    }
    rows = {
        sample.name: {
            ENHANCERS: len(own := parts[sample.name].calls),
            "Cut off by the limit": beyond_limit.get(sample.name),
            SPECIFIC: specific.get(sample.name) if any(specific.values()) else None,
            COVERED: 100 * float((own["end"] - own["start"]).sum()) / sizes[sample.name],
            "Near promoters": near_promoters.get(sample.name),
            "Ranked by": _ranked_by(sample, scored_marks.get(sample.name)),
        }
        for sample in run.samples
        if sample.name in parts
    }
    table = by_sample(rows)
    return table.astype({COVERED: float}) if rows else table


def _ranked_by(sample: SampleRecord, marks: list[str] | None) -> str:
    """Where the score reads peaks, GEP's calls only support a site."""
    if not marks:
        return listed(sample.methods)
    peaks = f"Peaks of {listed(marks)}"
    return f"{peaks}; REPTILE" if "REPTILE" in sample.methods else peaks


def quality_table(run: Run, measures: Iterable[tuple[str, Measure]]) -> pd.DataFrame:
    """Coverage, depth and enrichment, as far as the run's steps measured them for each sample."""
    rows: dict[str, dict[str, Any]] = {sample.name: {} for sample in run.samples}
    for sample, (name, value, _) in measures:
        if value is not None and sample in rows:
            # Of a sample's several controls, the shallowest counts.
            rows[sample][name] = min(value, rows[sample].get(name, value))
    table = by_sample({sample: row for sample, row in rows.items() if row})
    order = sorted(
        table.columns, key=lambda name: ("enrich" in name, "depth" in name, "Control" in name)
    )
    return table[order]


def by_sample(rows: dict[str, dict[str, Any]]) -> pd.DataFrame:
    table = pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name="Sample"))
    return table.dropna(axis="columns", how="all").convert_dtypes()


def scope(run: Run, parts: Sequence[SamplePart]) -> dict[str, str]:
    """What the results are of, by heading."""
    genome, genes, blacklist = map(run.options.get, ("genome", "annotation", "blacklist"))
    source = f" ({bare_name(genome)})" if genome else ""
    size = f"{sum(run.genome.sizes.values()) / 1e6:,.0f} Mb"
    return {
        "Assembly": assembly_of(run.genome) or f"Not one that enhound knows: {size}{source}",
        "Chromosomes": _chromosomes(run, parts),
        "Blacklist": f"Applied: {bare_name(blacklist)}" if blacklist else "None was applied",
        "Genes": bare_name(genes) if genes else "None were given, so promoters may be listed",
    }


def _chromosomes(run: Run, parts: Sequence[SamplePart]) -> str:
    main = main_chromosomes(run.genome) or run.genome.names
    alike: dict[str, list[str]] = {}
    for part in parts:
        present = [name for name in main if name in part.chromosomes]
        absent = [name for name in main if name not in present]
        if not absent and len(main) > 6:
            text = f"data on all {len(main)} main ones"
        elif absent and len(absent) < len(present):
            text = f"no data on {named(absent)}"
        else:
            text = f"data on {named(present)}{' alone' * bool(absent)}" if present else "no data"
        alike.setdefault(text, []).append(part.sample)
    everyone = [part.sample for part in parts]
    if len(alike) > 1:
        return "; ".join(f"{whom(some, everyone)}: {text}" for text, some in alike.items())
    return next((text[0].upper() + text[1:] for text in alike), "No sample was searched")
