"""A run parses each of its files once, and every step agrees on what they hold."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sample_tables import tables_in

import enhound
from enhound.formats import bed
from enhound.formats.annotation import genes, loops
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.bigwig.writer import write_bigwig
from enhound.formats.results import tables
from enhound.formats.sheets.samplesheet import read_sheet

CHROMOSOMES = 5


def rewritten(track, path, change):
    given = BigWig(track)
    starts = {name: np.arange(0, size, 100) for name, size in given.genome.sizes.items()}
    bins = ((name, change(given.steps(name).means(at, at + 100))) for name, at in starts.items())
    write_bigwig(path, given.genome, 100, bins)
    return path


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cohort")
    design = {"genome_size": 3_000_000, "chromosomes": CHROMOSOMES, "samples": 4}
    enhound.simulate(outdir=folder, bigwigs=True, peaks="DNase,H3K4me1,P300", **design)
    return folder


def rows_in(cohort):
    return [(row.sample, row.mark, row.file) for row in read_sheet(cohort / "samplesheet.csv")]


def test_each_file_is_parsed_whole_once(cohort, tmp_path, monkeypatch):
    rows = rows_in(cohort)
    at = next(n for n, row in enumerate(rows) if row[1] == "H3K27ac")
    linear = rewritten(rows[at][2], tmp_path / "coverage.bw", np.exp2)
    rows[at] = (*rows[at][:2], linear)
    parsed, chromosomes = Counter(), Counter()

    def count(module, name):
        def counted(path, rows=None, **others):
            parsed[path] += rows is None
            return original(path, rows=rows, **others)

        original = getattr(module, name)
        monkeypatch.setattr(module, name, counted)

    def counted_steps(track, chrom, near=None, steps=BigWig.steps):
        chromosomes[track.path] += 1
        return steps(track, chrom, near)

    for module, name in (bed, "read_columns"), (loops, "read_columns"), (genes, "read_gff"):
        count(module, name)
    monkeypatch.setattr(BigWig, "steps", counted_steps)
    inputs = {"annotation": cohort / "genes.gtf", "evidence": cohort / "evidence.csv"}
    enhound.run(file=rows, genome=cohort / "genome.fa.gz", outdir=tmp_path, threads=1, **inputs)

    evidence = read_sheet(cohort / "evidence.csv", "category")
    texts = {file for *_, file in rows if file.name.endswith("Peak")} | {cohort / "genes.gtf"}
    texts |= {row.file for row in evidence if row.mark in ("tf_binding", "validated", "loops")}
    assert len(texts) > 15 and {parsed[file] for file in texts} == {1}
    # One more chromosome may be sampled, to tell the track's unit.
    passes = {path: count // CHROMOSOMES for path, count in chromosomes.items()}
    assert passes.pop(linear) == 2 and len(passes) == 16 and set(passes.values()) == {1}

    results = enhound.read_results(tmp_path)
    assert list(results.enhancers["heart"]) == tables.ENHANCERS.names
    calls = results.consensus_calls
    assert set(calls["id"]) == set(results.consensus["id"])
    for sample, own in results.enhancers.items():
        assert set(calls.loc[calls["sample"] == sample, "enhancer"]) == set(own["id"])


@pytest.mark.parametrize("keep", [False, True])
def test_a_failed_chips_peaks_are_left_out_with_it(cohort, tmp_path, test_data, keep):
    rows = [row for row in rows_in(cohort) if row[0] == "heart"]
    track = next(row for row in rows if row[1] == "H3K27ac")
    others, noise = [row for row in rows if row != track], np.random.default_rng(0)
    flat = rewritten(track[2], tmp_path / "flat.bw", lambda v: noise.normal(0, 0.5, len(v)))
    starts = np.arange(1, 300) * 1000
    peaks = pd.DataFrame({"chrom": "chr1", "start": starts, "end": starts + 600, "v": starts % 7})
    peaks.to_csv(tmp_path / "noise.bed", sep="\t", header=False, index=False)
    failed = [("heart", "H3K27ac", flat), ("heart", "H3K27ac", tmp_path / "noise.bed")]
    flags = {"annotation": cohort / "genes.gtf", "keep_failed_marks": keep}
    flags["override_check"] = ["mark-agreement", "promoter-signal"]
    for name, files in {"with": others + failed, "without": others}.items():
        enhound.run(file=files, outdir=tmp_path / name, **flags)
    assert (tables_in(tmp_path / "with/heart") == tables_in(tmp_path / "without/heart")) != keep
    assert ("heart.super_enhancers.bed" in tables_in(tmp_path / "with/heart")) == keep
    record = json.loads((tmp_path / "with/run.json").read_text())
    assert ("H3K27ac" in record["samples"]["heart"]["marks_used"]) == keep


# A header and a row, with spaces for tabs.
LAYOUTS = {
    "broadPeak": ("", "{chrom} {start} {end} p 0 . {height} -1 -1"),
    "narrowPeak": ("", "{chrom} {start} {end} p 0 . {height} -1 -1 -1"),
    "gappedPeak": ("", "{chrom} {start} {end} p 0 . 0 0 0 1 {width} 0 {height} -1 -1"),
    "column 4": ("", "{chrom} {start} {end} {height}"),
    "column 5": ("", "{chrom} {start} {end} p {height} ."),
    "SICER": ("", "{chrom} {start} {end} 70 20 1e-20 {height} 1e-18"),
    "SEACR": ("", "{chrom} {start} {end} {total} 9 {chrom}:0-0"),
    "MACS": ("chr start end length fold_enrichment", "{chrom} {first} {end} {width} {height}"),
    "HOMER": (
        "#PeakID chr start end strand NormalizedTagCount",
        "p {chrom} {first} {end} + {total}",
    ),
    "ROSE": (
        "REGION_ID CHROM START STOP NUM_LOCI CONSTITUENT_SIZE a.bam",
        "p {chrom} {start} {end} 1 {width} {total}",
    ),
    "DiffBind": (
        "seqnames start end width strand Conc",
        "{chrom} {first} {end} {width} * {log_total}",
    ),
    "epic2": (
        "#Chromosome Start End ChIPCount log2FoldChange",
        "{chrom} {start} {end} 70 {log_height}",
    ),
    "any table": ("chrom start end signalValue", "{chrom} {start} {end} {height}"),
}


def test_real_peaks_give_the_same_results_in_every_layout(real_data, tmp_path):
    marks = {}
    for mark, name in {"H3K27ac": "H3k27acStd", "DNase": "Dnase"}.items():
        peaks = bed.read_regions(next(real_data.glob(f"k562/wgEncode*{name}*")))
        peaks = peaks[peaks["chrom"] == "chr21"].rename(columns={"signal": "height"})
        width = peaks["end"] - peaks["start"]
        peaks = peaks.assign(
            first=peaks["start"] + 1, width=width, total=(peaks["height"] * width).round(6)
        )
        marks[mark] = peaks.assign(
            log_total=np.log2(peaks["total"]), log_height=np.log2(peaks["height"])
        )
    genome = {"genome": "hg19", "annotation": tmp_path / "genes"}
    enhound.prepare_genes(
        real_data / "hg19/CollapsedGeneBounds.hg19.bed.gz", genome="hg19", output=tmp_path / "genes"
    )
    results = {}
    for layout, (header, row) in LAYOUTS.items():
        for mark, peaks in marks.items():
            lines = [header, *(row.format(**each) for each in peaks.to_dict("records"))]
            (tmp_path / mark).write_text("\n".join(lines).lstrip().replace(" ", "\t") + "\n")
        flags = genome | {"file": [("s", mark, tmp_path / mark) for mark in marks]}
        gep, calls, links, stitched = (tmp_path / n for n in ("gep", "calls", "links", "stitched"))
        enhound.gep_predict(**flags, calls=gep)
        enhound.combine(**flags, gep=gep, output=calls)
        enhound.link_genes(**flags, regions=calls, site_links=links)
        enhound.super_enhancers(**flags, regions=calls, output=tmp_path / "bed", table=stitched)
        results[layout] = [path.read_text() for path in (calls, links, stitched)]
    assert all(text.count("\n") > 100 for text in results["broadPeak"])
    assert [layout for layout in results if results[layout] != results["broadPeak"]] == []
