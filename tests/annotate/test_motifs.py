import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from enhound.annotate.motifs import NO_MATCH, Scanner, best_motifs, cost_matrix, window_pvalues
from enhound.base.errors import InputError
from enhound.formats.annotation.motifs import holds_matrices, read_motifs
from enhound.genome.sequence import Motif, RunningCount

LETTERS = np.frombuffer(b"ACGT", np.uint8)


def random_motifs(rng, count, widths=(6, 22)):
    return [Motif(f"m{i}", rng.dirichlet([0.2] * 4, rng.integers(*widths))) for i in range(count)]


def random_bases(rng, length, gc=0.5):
    return rng.choice(LETTERS, length, p=np.array([1 - gc, gc, gc, 1 - gc]) / 2)


def plain_lowest_cost(motif, text):
    costs = cost_matrix(motif).tolist()
    reverse = text[::-1].translate(str.maketrans("ACGT", "TGCA"))
    windows = [
        s[i : i + len(costs)] for s in (text, reverse) for i in range(len(s) - len(costs) + 1)
    ]
    totals = [
        sum(row["ACGT".index(base)] for row, base in zip(costs, window, strict=True))
        for window in windows
        if "N" not in window
    ]
    return min([*totals, NO_MATCH])


@given(
    st.lists(st.text("ACGTACGTACGTN", max_size=40), min_size=1, max_size=4),
    st.sampled_from([1, 3, 33, 70]),
    st.integers(0, 99),
)
def test_the_scan_equals_a_plain_scan(texts, count, seed):
    motifs = random_motifs(np.random.default_rng(seed), count, (1, 22))
    found = Scanner(motifs).lowest_costs([np.frombuffer(t.encode(), np.uint8) for t in texts])
    assert found.tolist() == [[plain_lowest_cost(m, text) for m in motifs] for text in texts]


def test_pvalues_equal_a_sum_over_all_words():
    (motif,) = random_motifs(np.random.default_rng(1), 1, (6, 7))
    words = np.array(list(itertools.product(range(4), repeat=6)))
    costs = cost_matrix(motif)[np.arange(6), words].sum(axis=1)
    chances = np.array([0.35, 0.15, 0.15, 0.35])[words].prod(axis=1)
    expected = [chances[costs <= cost].sum() for cost in range(NO_MATCH)]
    assert window_pvalues([motif], np.array([0.3]))[0, 0] == pytest.approx([*expected, 1])


@pytest.mark.parametrize(
    ("count", "length", "gc"), [(1, 200, 0.5), (20, 3000, 0.3), (300, 500, 0.41), (300, 500, 0.72)]
)
def test_random_sequence_rarely_earns_the_point(count, length, gc):
    rng = np.random.default_rng(2)
    sequences = enumerate(random_bases(rng, (1000, length), gc))
    best = best_motifs(random_motifs(rng, count, (9, 22)), sequences)
    assert 0.01 < (best["chance"] <= 0.05).mean() < 0.08


@pytest.mark.parametrize("gc", [0.35, 0.5, 0.65])
def test_random_sequence_rarely_earns_the_point_from_jaspar(real_data, gc):
    motifs = read_motifs(real_data / "motifs/JASPAR_CORE_2016_vertebrates.meme")
    assert len(motifs) == 519
    sequences = enumerate(random_bases(np.random.default_rng(3), (1000, 1000), gc))
    assert (best_motifs(motifs, sequences)["chance"] <= 0.05).mean() < 0.08


@pytest.mark.parametrize("repeat", ["A" * 20, "CA" * 12, "GGAA" * 6, "A" * 9 + "G" + "A" * 9])
def test_a_simple_repeat_earns_no_point_and_hides_no_site_beside_it(repeat):
    rng = np.random.default_rng(5)
    site, run = random_bases(rng, 16), np.frombuffer(repeat.encode(), np.uint8)
    motifs = [
        Motif(name, 1.0 * (bases[:, None] == LETTERS))
        for name, bases in {"site": site, "repeat": run[:18]}.items()
    ]
    alone = np.concatenate([random_bases(rng, 100), run, random_bases(rng, 100)])
    best = best_motifs(motifs, enumerate([alone, np.append(alone, site)]))
    assert (best["chance"] <= 0.001).tolist() == [False, True]
    assert best["motif"][1] == "site"


def test_planted_motifs_earn_the_point_on_either_strand():
    rng = np.random.default_rng(4)
    motifs = random_motifs(rng, 100, (14, 20))
    sequences = random_bases(rng, (100, 1000))
    for i, motif in enumerate(motifs):
        site = motif.probabilities.argmax(axis=1)
        sequences[i, -len(site) :] = LETTERS[3 - site[::-1] if i % 2 else site]
    best = best_motifs(motifs, enumerate(sequences), threads=2)
    assert best["motif"].tolist() == [motif.name for motif in motifs]
    assert (best["chance"] <= 0.05).all()


@given(st.lists(st.booleans(), max_size=200), st.data())
def test_running_counts_equal_plain_sums(marked, data):
    start, end = sorted(data.draw(st.integers(0, len(marked))) for _ in range(2))
    counted = RunningCount(np.array(marked, bool)).between(np.array([start]), np.array([end]))
    assert counted == sum(marked[start:end])


def as_text(counts, layout):
    def rows(matrix):
        return ["\t".join(map(str, row)) for row in matrix.tolist()]

    shares = rows(counts / counts.sum(axis=1, keepdims=True))
    lettered = [f"{base} [ {row} ]" for base, row in zip("ACGT", rows(counts.T), strict=True)]
    meme = ["MEME version 4", "Background letter frequencies", "A 0.3 C 0.2 G 0.2 T 0.3", "MOTIF X"]
    matrix = [f"letter-probability matrix: alength= 4 w= {len(counts)}", *shares]
    return {
        "jaspar": [">X", *lettered],
        "jaspar in another order": [">X", *reversed(lettered)],
        "jaspar with no name": lettered,
        "pfm": [">X", *rows(counts.T)],
        "bare pfm": rows(counts.T),
        "meme": [*meme, *matrix, "URL x"],
        "full meme": [*meme, "log-odds matrix: w= 1", "-5 2 1 -9", "-----", *matrix, "-----"],
        "homer": [f">{'N' * len(counts)}\tX\t6.5\t-100\t0\tT:1", *shares],
        "homer counts": [f">{'N' * len(counts)}\tX\t6.5", *rows(counts)],
    }[layout]


@pytest.mark.parametrize(
    "layout",
    [
        "jaspar",
        "jaspar in another order",
        "jaspar with no name",
        "pfm",
        "bare pfm",
        "meme",
        "full meme",
        "homer",
        "homer counts",
    ],
)
@given(width=st.integers(3, 12), seed=st.integers(0, 99), newline=st.sampled_from(["\n", "\r\n"]))
def test_each_format_gives_the_same_matrix(tmp_path, layout, width, seed, newline):
    counts = np.random.default_rng(seed).multinomial(20, [0.5, 0.3, 0.15, 0.05], width)
    path = tmp_path / "dataset_1.dat"
    path.write_bytes(newline.join(as_text(counts, layout)).encode())
    assert holds_matrices(path)
    (motif,) = read_motifs(path)
    assert motif.probabilities == pytest.approx(counts / 20)
    assert motif.name in ("X", "motif")


def test_a_four_line_bed_is_no_matrix(tmp_path):
    (tmp_path / "sites").write_text("1\t100\t110\n1\t200\t210\n2\t300\t310\n2\t400\t410\n")
    assert not holds_matrices(tmp_path / "sites")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no motif matrix"),
        (">X\nA [ 1 2 ]\nC [ 1 2 ]\nG [ 1 2 ]\n", "one row each"),
        (">X\nA [ 1 2 ]\nC [ 1 2 ]\nG [ 1 2 ]\nT [ 1", "different lengths"),
        (">X\n1 -2 3\n1 2 3\n1 2 3\n1 2 3\n", "line 2.*log-odds"),
        (">X\n1 0 3\n1 0 3\n1 0 3\n1 0 3\n", "no counts"),
        (">chr1\nACGTACGT\n", "line 2.*expected a motif"),
        (">ACG\tX\t5.0\n1 0 0 0\n0 1 0 0\n", "2 of its 3"),
        ("MEME version 4\nMOTIF X\nletter-probability matrix: w= 2\n1 0 0 0\n", "1 of its 2"),
        ("MEME version 4\nALPHABET= ACDEFGHIKLMNPQRSTVWY\n", "not DNA"),
        (">X\n" + "1 1 1 1\n" * 201, "over 200"),
    ],
)
def test_damaged_motifs_are_refused(tmp_path, text, message):
    (tmp_path / "motifs").write_text(text)
    with pytest.raises(InputError, match=message):
        read_motifs(tmp_path / "motifs")
