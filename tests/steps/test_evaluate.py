import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from enhound.evaluate.call_sets import master_list, ranked
from enhound.evaluate.genome_wide import evidence_metrics
from enhound.formats.bed import read_regions
from enhound.formats.bigwig.writer import write_bigwig
from enhound.genome.chromosomes import Genome

LABELS = """\
id chrom start end label
a chr1 100 200 1
b chr1 1100 1200 1
c chr1 2100 2200 0
d chr1 3100 3200 1
e chr1 4100 4200 0
"""
PEAKS = st.lists(st.tuples(st.integers(0, 60), st.integers(1, 12), st.integers(0, 5)), max_size=25)


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text.replace(" ", "\t"))
        return tmp_path / name

    return write


@pytest.fixture
def evaluate(cli, tmp_path):
    """The values by (method, top) and then by metric; or, with `code`, the message."""

    def run(*arguments, code=0):
        result = cli("evaluate", *arguments, "--output", tmp_path / "out", code=code)
        if code:
            return result.stderr
        table = pd.read_csv(tmp_path / "out", sep="\t", dtype={"top": str})
        groups = table.groupby(["method", "top"])
        return {key: dict(zip(rows.metric, rows.value, strict=True)) for key, rows in groups}

    return run


def frame(peaks):
    starts, widths, scores = np.array(peaks, int).reshape(-1, 3).T
    columns = {"start": starts, "end": starts + widths, "score": scores, "signal": np.nan}
    return pd.DataFrame({"chrom": pd.Categorical(["chr1"] * len(starts)), **columns, "name": "."})


def spans(regions):
    return list(zip(regions.start, regions.end, strict=True))


def plain_master_list(peaks):
    """The BEDOPS loop: merge, keep each cluster's best, drop what it overlaps, and go again."""
    left, kept = sorted((start, start + width, score) for start, width, score in peaks), []
    while left:
        clusters = [[left[0]]]
        for peak in left[1:]:
            if peak[0] <= max(end for _, end, _ in clusters[-1]):
                clusters[-1].append(peak)
            else:
                clusters.append([peak])
        kept += [max(cluster, key=lambda peak: peak[2])[:2] for cluster in clusters]
        left = [p for p in left if not any(p[0] < end and start < p[1] for start, end in kept)]
    return sorted(kept)


@given(PEAKS)
def test_the_master_list_equals_the_published_loop(peaks):
    assert spans(master_list([frame(peaks)])) == plain_master_list(peaks)


def test_the_master_list_joins_replicates_by_signal(cli, file, tmp_path):
    first = file("1", "chr1 0 100 a 900 . 2 -1 -1 5\nchr1 150 250 b 0 . 1 -1 -1 5\n")
    second = file("2", "1 90 160 c 0 . 1.5 -1 -1 5\n2 0 10 d 0 . 7 -1 -1 5\n")
    cli("master-list", first, second, "--output", tmp_path / "out")
    kept = read_regions(tmp_path / "out")
    assert kept[["chrom", "name", "score"]].to_numpy().tolist() == [
        ["chr1", "a", 2],
        ["chr1", "b", 1],
        ["2", "d", 7],
    ]


@given(PEAKS, PEAKS)
def test_evidence_by_bases_equals_counting_them(calls, evidence):
    ours, theirs = (
        {b for s, w, _ in peaks for b in range(s, s + w)} for peaks in (calls, evidence)
    )
    found = evidence_metrics(frame(calls), frame(evidence))
    assert found["ppv_by_bases"] == len(ours & theirs) / max(len(ours), 1)
    assert found["recall_by_bases"] == len(ours & theirs) / max(len(theirs), 1)
    expected = 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)
    assert found["f_by_bases"] == pytest.approx(expected)


def test_evidence_by_count(evaluate, file):
    calls = file("ours.bed", "chr1 0 100\nchr1 200 300\nchr1 400 500\nchr2 0 100\n")
    first, second = file("1", "1 10 20\n1 30 40\n1 100 110\n"), file("2", "chr1 15 25\n")
    rows = ["--evidence-file", "", "cage", first, "--evidence-file", "", "cage", second]
    found = evaluate("--calls", calls, *rows)["ours", "all"]
    by_count = [found[f"{name}_by_count"] for name in ("ppv", "recall", "f")]
    assert by_count == pytest.approx([1 / 4, 2 / 3, 4 / 11], abs=1e-6)
    assert (found["calls"], found["bases"], found["ppv_by_bases"]) == (4, 400, 25 / 400)


def test_genome_wide_measures(evaluate, file):
    centres = [11_000, 20_000, 30_000, 40_000, 50_000, 60_000, 70_000, 80_000]
    calls = "".join(f"chr1 {at - 50} {at + 50} . {9 - i} .\n" for i, at in enumerate(centres))
    # A proximal DHS counts for nothing; the distal ones are 0, 300, 1,000 and 1,001 bp away.
    dhs = "".join(f"chr1 {at} {at + 50}\n" for at in (10_900, 19_990, 30_300, 41_000, 51_001))
    found = evaluate(
        *("--calls", file("ours", calls), "--top", 2, "--dhs", file("dhs", dhs)),
        *("--annotation", file("tss", "chr1 10000 10001 gene 0 +\n")),
        *("--tfbs", file("tf", "chr1 20100 20200\nchr1 59000 59500\nchr1 11500 11600\n")),
    )
    in_eighths = {
        "misclassification_rate": 1,
        "validation_rate": 3,
        "near_distal_dhs": 3,
        "tfbs_validation_rate": 2,
        "category_tss_proximal": 1,
        "category_tfbs_and_dhs": 1,
        "category_tfbs": 1,
        "category_dhs": 2,
        "category_unknown": 3,
    }
    assert {name: 8 * found["ours", "all"][name] for name in in_eighths} == in_eighths
    assert found["ours", "all"]["resolution"] == pytest.approx(1300 / 3, abs=0.01)
    assert (found["ours", "2"]["validation_rate"], found["ours", "2"]["resolution"]) == (0.5, 0)


def test_call_sets_are_compared_at_the_smallest_ones_size(evaluate, file):
    scored = file("1", "chr1 2100 2101 . 5 .\nchr1 150 151 . 9 .\nchr1 1199 1300 . 7 .\n")
    plain = file("2", "1 200 300\n1 3000 3101\n")
    found = evaluate(
        *("--calls", scored, "--calls", plain, "--name", "scored", "--name", "plain"),
        *("--labels", file("labels", LABELS)),
    )
    assert found["scored", "all"]["accuracy"] == 0.6
    assert found["scored", "all"]["auroc"] == 0.75
    assert found["scored", "2"]["weighted_f1"] == 0.8
    assert found["plain", "2"] == found["plain", "all"]
    assert found["plain", "2"]["accuracy"] == 0.6
    assert "auroc" not in found["plain", "all"]
    wide = evaluate(
        "--calls", plain, "--name", "wide", "--width", 200, "--labels", file("labels", LABELS)
    )
    assert wide["wide", "all"]["accuracy"] == 0.8


def test_unscored_calls_are_drawn_evenly_whatever_their_order():
    calls = frame([(10 * i, 5, 0) for i in range(1000)])
    drawn = ranked(calls, seed=0)[:200]
    assert 4000 < drawn.start.mean() < 6000
    assert spans(drawn) == spans(ranked(calls[::-1], seed=0)[:200])


def test_a_segmentation_needs_its_enhancer_states(evaluate, file):
    states = ["Enh", "EnhWeak", "Quies", "Enh", "Tss"]
    rows = "".join(f"chr1 {1000 * i} {1000 * i + 1000} {state}\n" for i, state in enumerate(states))
    inputs = ["--calls", file("hmm", rows), "--labels", file("labels", LABELS)]
    assert "Enh, EnhWeak, Quies, Tss" in evaluate(*inputs, code=1)
    assert 'state "Enhh"' in evaluate(*inputs, "--state", "Enh", "--state", "Enhh", code=1)
    assert evaluate(*inputs, "--state", "Enh")["hmm", "all"]["accuracy"] == 0.8


def test_scores_are_matched_by_id_and_stand_beside_the_baselines(evaluate, file, tmp_path):
    tracks = {"H3K27ac": [3, 2, 1, -1, 0], "Meth": [0.1, 0.2, 0.9, 0.3, 0.8]}
    sheet = []
    for mark, values in tracks.items():
        bins = [("chr1", np.array(values, np.float32))]
        write_bigwig(tmp_path / mark, Genome({"chr1": 5000}), 1000, bins, 1)
        sheet += ["--file", "s", mark, tmp_path / mark]
    found = evaluate(
        *("--labels", file("labels", LABELS), *sheet),
        *("--scores", file("ours", "id score\ne 0.1\nd 0.2\nc 0.6\nb 0.9\na 0.8\nz 1\n")),
        *("--dhs", file("dhs", "chr1 150 160 . 2 .\nchr1 2150 2160 . 9 .\n")),
    )
    assert {method: round(12 * values["auroc"]) for (method, _), values in found.items()} == {
        "ours": 10,
        "baseline H3K27ac": 8,
        "baseline Meth": 12,
        "baseline DHS": 4,
        "baseline DHS+H3K27ac": 6,
        "baseline DHS+Meth": 6,
        "baseline chance": 6,
    }
    assert found["ours", "all"]["accuracy"] == 0.6


def test_a_feature_table_gives_places_and_baselines(evaluate, file):
    regions = "chr start end id Meth_s Meth_t\nchr1 0 9 b 0.9 0.1\nchr1 20 29 a 0.1 0.9\n"
    found = evaluate(
        *("--labels", file("labels", "id t s\na 0 1\nb 1 0\nunplaced 1 1\n"), "--sample", "s"),
        *("--regions", file("regions", regions), "--calls", file("ours", "chr1 25 26\n")),
    )
    assert found["baseline Meth", "all"]["auroc"] == found["ours", "all"]["weighted_f1"] == 1
    assert found["baseline chance", "all"]["positives"] == 1


def test_no_calls_is_a_result(evaluate, file):
    found = evaluate(
        *("--calls", file("none", ""), "--labels", file("labels", LABELS), "--top", 3),
        *("--annotation", file("tss", "chr1 10 11 gene 0 +\n"), "--dhs", file("dhs", "")),
    )
    assert (found["none", "all"]["recall"], found["none", "3"]["calls"]) == (0, 0)
    assert np.isnan(found["none", "all"]["validation_rate"])


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("--calls bed", 2, "something to judge by"),
        ("--scores labels --annotation bed", 2, "Give --labels"),
        ("--labels labels --top 5", 2, "Give --calls"),
        ("--labels labels --calls bed --tfbs bed", 2, "Give --annotation"),
        ("--labels labels --calls bed --calls bed", 2, "a --name of its own"),
        ("--labels labels --calls bed --where label", 2, "COLUMN=VALUE"),
        ("--labels labels", 1, "no predictions to judge"),
        ("--labels labels --calls bed --where label=1", 1, "all 3 labels are 1"),
        ("--labels labels --calls foreign", 1, "no chromosome in common"),
        ("--labels labels --calls bed --genome sizes", 1, "line 6: position 4200 is past the end"),
        ("--labels labels --scores scores", 1, "none of the labelled ids"),
        ("--labels scores --calls bed", 1, "needs columns chrom, start and end"),
    ],
)
def test_inputs_that_do_not_fit_are_named(arguments, code, message, evaluate, file):
    texts = {
        "labels": LABELS,
        "bed": "chr1 0 10\n",
        "foreign": "NC_000001.11 0 10\n",
        "sizes": "chr1 4000\n",
        "scores": "id score label\nx 1 1\ny 0 0\n",
    }
    words = [file(word, texts[word]) if word in texts else word for word in arguments.split()]
    assert message in evaluate(*words, code=code)


def test_geps_benchmark(evaluate, real_data):
    found = evaluate("--labels", real_data / "k562" / "gold_standard.tsv")
    published = {
        "IPEA": 0.553,
        "DEEP": 0.534,
        "csi_ann": 0.504,
        "Segway": 0.503,
        "RFECS": 0.461,
        "chromHMM": 0.428,
    }
    assert {name: round(found[name, "all"]["weighted_f1"], 3) for name in published} == published


def test_replicates_with_other_chromosome_names_are_refused(cli, tmp_path):
    (tmp_path / "a").write_text("chr1\t0\t500\n")
    (tmp_path / "b").write_text("NC_000001.11\t0\t500\n")
    result = cli("master-list", tmp_path / "a", tmp_path / "b", "--output", tmp_path / "c", code=1)
    assert "no chromosome in common" in result.stderr
