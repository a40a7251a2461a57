import gzip

import numpy as np
import pandas as pd
import pyBigWig
import pysam
import pytest
from hypothesis import given
from hypothesis import strategies as st

from enhound.formats.methylation.writers import StrandCalls, write_calls
from enhound.formats.text.fast_rows import digits, rows
from enhound.simulate import evidence, genes, motifs
from enhound.simulate.chromatin import BIN, CONTROL, SimulatedLibrary, fold_change_track
from enhound.simulate.cohort import write_reads
from enhound.simulate.levels import HISTONE_MARKS
from enhound.simulate.methylome import (
    cpg_positions,
    methylation_calls,
    methylation_track,
    true_levels,
)
from enhound.simulate.planting import plant
from enhound.simulate.sequence import sequence
from enhound.simulate.settings import Design, Sequencing
from enhound.simulate.truth import Kind, State

SMALL = ["--genome-size", "300000", "--chromosomes", "2"]


@pytest.fixture(scope="module")
def truth():
    return plant(Design(genome_size=8_000_000, chromosomes=1))


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def window_means(values, centres):
    return np.nanmean(values[centres[:, None] // BIN + np.arange(-10, 10)], axis=1)


@given(st.lists(st.integers(0, 10**13) | st.sampled_from([9999, 10_000, 10**8]), max_size=20))
def test_rows_equal_plain_formatting(numbers):
    text = rows([b"chr1", digits(np.array(numbers, dtype=np.int64))], len(numbers))
    assert text.decode() == "".join(f"chr1\t{number}\n" for number in numbers)


@pytest.mark.parametrize(
    ("layout", "plus_row"),
    [
        ("bismark", "chr1 101 101 75 3 1"),
        ("allc", "chr1 101 + CGN 3 4 1"),
        ("cytosine-report", "chr1 101 + 3 1 CG CGN"),
        ("methyldackel", "chr1 100 101 75 3 1"),
        ("bedmethyl", "chr1 100 101 m 4 + 100 101 255,0,0 4 75"),
        ("modkit", "chr1 100 101 m 4 + 100 101 255,0,0 4 75 3 1 0 0 0 0 0"),
        ("cgmap", "chr1 C 101 CG CG 0.75 3 4"),
    ],
)
def test_calls_are_laid_out_as_each_caller_does(layout, plus_row, tmp_path):
    calls = StrandCalls("chr1", *np.array([[100, 101], [0, 1], [3, 0], [4, 0]]))
    write_calls([calls], layout, tmp_path / "calls")
    lines = gzip.decompress((tmp_path / "calls").read_bytes()).decode().splitlines()
    lines = [line for line in lines if not line.startswith("track")]
    assert lines[0].split("\t") == plus_row.split()
    assert len(lines) == 1 + (layout == "cytosine-report")


def test_bam_and_tag_align_hold_the_same_reads(tmp_path):
    library = SimulatedLibrary(plant(Design(200_000, 2)), "heart", "H3K27ac", Sequencing())
    for layout in ("bam", "paired-bam", "tagalign"):
        write_reads(library, layout, tmp_path / layout)

    def good_first_reads(name):
        pysam.index(str(tmp_path / name))
        with pysam.AlignmentFile(tmp_path / name) as bam:
            return sorted(
                f"{r.reference_name}\t{r.reference_start}\t{r.reference_end}\tN\t1000\t"
                + "+-"[r.is_reverse]
                for r in bam.fetch()
                if not (r.is_duplicate or r.is_read2) and r.mapping_quality and r.query_sequence
            )

    tags = sorted(gzip.decompress((tmp_path / "tagalign").read_bytes()).decode().splitlines())
    assert 1500 < len(tags) < 3000
    assert good_first_reads("bam") == good_first_reads("paired-bam") == tags

    pairs = {}
    for read in pysam.AlignmentFile(tmp_path / "paired-bam"):
        pairs.setdefault(read.query_name, []).append(read)
    for left, right in pairs.values():
        assert left.next_reference_start == right.reference_start
        assert left.template_length == right.reference_end - left.reference_start
        assert right.template_length == -left.template_length


def test_the_sequence_has_exactly_the_cpgs_and_the_motifs(truth):
    bases = sequence(truth, "chr1")
    found = np.flatnonzero((bases[:-1] == ord("C")) & (bases[1:] == ord("G")))
    assert np.array_equal(found, cpg_positions(truth, "chr1"))
    assert len(found) / len(bases) == pytest.approx(21e6 / 2.7e9, rel=0.1)
    bound = truth.elements[truth.elements.motif >= 0]
    assert len(bound) > 100
    words = list(motifs.CONSENSUS.values())
    for centre, motif in zip(bound.centre, bound.motif, strict=True):
        site = bases[centre : centre + motifs.MOTIF_LENGTH].tobytes().decode()
        assert words[motif] in (site, site[::-1].translate(str.maketrans("ACGT", "TGCA")))


def test_samples_differ_in_methylation_only_inside_the_listed_dmrs(truth):
    positions = cpg_positions(truth, "chr1")
    levels = [true_levels(truth, sample, "chr1", positions) for sample in truth.samples]
    inside = np.zeros(truth.genome.sizes["chr1"], dtype=bool)
    for dmr in truth.dmrs().itertuples():
        inside[dmr.start : dmr.end] = True
    differs = np.ptp(levels, axis=0) > 0
    assert inside[positions[differs]].all() and inside[positions[differs] + 1].all()
    assert differs[inside[positions]].mean() > 0.99


def test_same_methylation_plants_no_dmr():
    truth = plant(Design(genome_size=1_000_000, same_methylation=True))
    positions = cpg_positions(truth, "chr1")
    assert truth.dmrs().empty
    assert np.array_equal(*(true_levels(truth, s, "chr1", positions) for s in ("heart", "limb")))


def test_each_sample_has_shared_and_specific_enhancers(truth):
    for sample in truth.samples:
        enhancers = truth.enhancers(sample)
        assert len(enhancers) == pytest.approx(25 * 8, rel=0.2)
        assert 0.15 < (enhancers["name"] == "specific").mean() < 0.5


def test_coverage_is_overdispersed_and_has_holes(truth):
    (calls,) = methylation_calls(truth, "heart", Sequencing())
    assert 2 * calls.total.mean() == pytest.approx(30, rel=0.05)
    assert calls.total.var() > 2 * calls.total.mean()
    assert 0.003 < (calls.total == 0).mean() < 0.03

    ((_, control),) = SimulatedLibrary(truth, "heart", CONTROL, Sequencing()).counts()
    ((_, other),) = SimulatedLibrary(truth, "limb", CONTROL, Sequencing()).counts()
    assert not control[truth.elements.of_kind(Kind.GAP).centre // BIN].any()
    by_2kb = [np.log1p(counts.reshape(-1, 20).sum(axis=1)) for counts in (control, other)]
    assert np.corrcoef(by_2kb)[0, 1] > 0.4


def test_depth_and_antibody_strength_do_what_they_say(truth):
    centres = truth.in_state("heart", State.ENHANCER).centre

    def library(**settings):
        ((_, counts),) = SimulatedLibrary(
            truth, "heart", "H3K27ac", Sequencing(**settings)
        ).counts()
        return counts.sum() / 8000, window_means(counts, centres).mean() / np.median(
            counts.reshape(-1, 20).mean(axis=1)
        )

    good, shallow, failed = library(), library(chip_depth=3), library(antibody_strength=0)
    assert [good[0], shallow[0], failed[0]] == pytest.approx([12, 3, 12], rel=0.1)
    assert good[1] > 8
    assert failed[1] == pytest.approx(1, abs=0.25)


def test_enhancers_stand_out_as_real_ones_do(truth, real_data):
    real = pd.read_csv(real_data / "mouse/training/regions.tsv", sep="\t")
    background, p300 = (real[real["id"].str.startswith(kind)] for kind in ("bg_", "p300_"))
    active = p300[p300["H3K27ac"] > p300["H3K27ac"].quantile(0.25)]
    centres = truth.in_state("heart", State.ENHANCER).centre
    deep = Sequencing(chip_depth=100, control_depth=100)
    tracks = {mark: fold_change_track(truth, "heart", mark, deep) for mark in HISTONE_MARKS}
    for mark, track in (tracks | {"Meth": methylation_track(truth, "heart", deep)}).items():
        ((_, values),) = track
        contrast = window_means(values, centres).mean() - np.nanmedian(values)
        expected = active[mark].mean() - background[mark].median()
        assert contrast == pytest.approx(expected, rel=0.2), mark


def test_loops_and_eqtls_link_enhancers_to_genes(truth):
    tss = truth.elements.of_kind(Kind.PROMOTER).centre
    centres = truth.in_state("heart", State.ENHANCER).centre
    loops = evidence.loops(truth, "heart")
    anchors = loops[["start1", "start2"]].to_numpy() // evidence.ANCHOR
    at_enhancer, at_gene = (np.isin(anchors, at // evidence.ANCHOR) for at in (centres, tss))
    assert (at_enhancer & at_gene[:, ::-1]).any(axis=1).mean() > 0.5
    assert set(evidence.eqtls(truth)["gene_id"]) == set(genes.expression(truth)["gene_id"])
    rows = genes.gtf_rows(truth)
    rows = rows[rows[2] == "gene"]
    assert np.array_equal(np.where(rows[6] == "+", rows[3], rows[4]) - 1, tss)


def test_the_seed_alone_decides_the_files(cli, tmp_path):
    cli("simulate", "--outdir", tmp_path / "a", *SMALL, "--threads", "1")
    cli("simulate", "--outdir", tmp_path / "b", *SMALL, "--threads", "2")
    cli("simulate", "--outdir", tmp_path / "seed", *SMALL, "--seed", "2")
    cli("simulate", "--outdir", tmp_path / "shallow", *SMALL, "--control-depth", "1")
    first = contents(tmp_path / "a")
    assert first == contents(tmp_path / "b")
    assert contents(tmp_path / "a/truth") != contents(tmp_path / "seed/truth")
    changed = [p.name for p, data in contents(tmp_path / "shallow").items() if data != first[p]]
    assert len(changed) == 4 and all("control" in name for name in changed)
    for sheet in ("samplesheet.csv", "evidence.csv"):
        assert all((tmp_path / "a" / f).is_file() for f in pd.read_csv(tmp_path / "a" / sheet).file)
    fasta = pysam.FastaFile(str(tmp_path / "a/genome.fa.gz"))
    assert fasta.lengths == [225_000, 75_000]


def test_bigwigs_can_be_made_directly(cli, tmp_path):
    cli("simulate", "--outdir", tmp_path, *SMALL, "--bigwigs", "--peaks", "none", "--samples", "1")
    sheet = pd.read_csv(tmp_path / "samplesheet.csv")
    assert list(sheet["mark"]) == ["Meth", "H3K4me1", "H3K4me3", "H3K27ac"]
    methylation = pyBigWig.open(str(tmp_path / sheet["file"][0]))
    assert 0.6 < methylation.stats("chr1", exact=True)[0] < 0.8


def test_contigs_too_short_for_any_element_still_give_files(cli, tmp_path):
    cli("simulate", "--outdir", tmp_path, "--genome-size", "20000", "--chromosomes", "15")
    assert len((tmp_path / "genome.sizes").read_text().splitlines()) == 15
    assert (tmp_path / "truth/heart.enhancers.bed").read_text() == ""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--marks", "H3K99ac"], "cannot simulate H3K99ac"),
        (["--enhancers-per-mb", "500"], "no room"),
        (["--chromosomes", "100000"], "must be 500"),
    ],
)
def test_impossible_requests_are_refused(cli, tmp_path, arguments, message):
    assert message in cli("simulate", "--outdir", tmp_path, *arguments, code=2).stderr


def test_a_folder_with_other_files_is_left_alone(cli, tmp_path):
    (tmp_path / "samplesheet.csv").write_text("mine")
    assert "empty folder" in cli("simulate", "--outdir", tmp_path, *SMALL, code=2).stderr
    assert (tmp_path / "samplesheet.csv").read_text() == "mine"


def test_a_users_own_truth_folder_is_not_taken_for_a_simulation(cli, tmp_path):
    (tmp_path / "truth").mkdir()
    (tmp_path / "samplesheet.csv").write_text("mine")
    cli("simulate", "--outdir", tmp_path, "--genome-size", 100_000, code=2)
    assert (tmp_path / "samplesheet.csv").read_text() == "mine"
