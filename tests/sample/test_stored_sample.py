"""A prepared sample gives what its raw files give."""

import itertools
import shutil

import numpy as np
import pyBigWig
import pytest
from hypothesis import given
from hypothesis import strategies as st

import enhound
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.stored.sample import read_sample
from enhound.genome.bins import Bins, binned
from enhound.genome.signal import Steps

LENGTH = 1234


@st.composite
def signals(draw):
    grain = draw(st.sampled_from([1, 7, 10, 50, 100, 200]))
    edges = sorted({min(n * grain, LENGTH) for n in draw(st.sets(st.integers(0, 1300 // grain)))})
    values = st.sampled_from([None, 0, 1.5, -0.1, 3e9])
    rows = [(a, b, v) for a, b in itertools.pairwise(edges) if (v := draw(values)) is not None]
    starts, ends, levels = np.array(rows).reshape(-1, 3).T
    return Steps(starts.astype(int), ends.astype(int), levels.astype(np.float32))


@given(signals(), st.lists(st.tuples(st.integers(0, 1300), st.integers(0, 400))), st.booleans())
def test_means_over_bins_equal_a_mean_over_bases(steps, regions, in_order):
    by_base = np.full(2000, np.nan)
    for start, end, value in zip(steps.starts, steps.ends, steps.values, strict=True):
        by_base[start:end] = value
    starts, widths = np.array(sorted(regions) if in_order else regions, int).reshape(-1, 2).T
    covered = [by_base[s : s + w] for s, w in zip(starts, widths, strict=True)]
    plain = [np.nanmean(each) if np.isfinite(each).any() else np.nan for each in covered]
    found = binned(steps, LENGTH).means(starts, starts + widths)
    np.testing.assert_allclose(found, plain, rtol=1e-6, atol=1e-5)


@pytest.mark.parametrize(
    ("span", "gap", "stored_as"), [(100, 100, Bins), (25, 25, Bins), (1, 37, Steps)]
)
def test_a_stored_track_stays_exact_however_fine(tmp_path, span, gap, stored_as):
    rng, length = np.random.default_rng(0), 50_000
    with pyBigWig.open(str(tmp_path / "track"), "w") as track:
        track.addHeader([("1", length), ("2", 900)])
        values = rng.random(length // gap).tolist()
        track.addEntries("1", 0, values=values, span=span, step=gap)
    (tmp_path / "sizes").write_text(f"chr1\t{length}\nchr2\t900\n")
    rows = [("s", "Meth", tmp_path / "track")]
    enhound.prepare_sample(file=rows, genome=tmp_path / "sizes", output=tmp_path / "s")
    (file,) = read_sample(tmp_path / "s", "s", None).tracks["Meth"].files
    starts = rng.integers(0, length, 500)
    regions = starts, starts + rng.integers(1, 300, 500)
    expected = BigWig(tmp_path / "track").steps("1").means(*regions)
    assert isinstance(file.signal.steps("chr1"), stored_as) and not len(file.signal.steps("chr2"))
    np.testing.assert_allclose(file.signal.steps("chr1").means(*regions), expected, rtol=1e-12)


@pytest.fixture(scope="module")
def heart(tmp_path_factory, test_data):
    """Its raw rows, and the folder of its prepared sample and genes."""
    folder, genome = tmp_path_factory.mktemp("heart"), test_data / "genome.sizes"
    reads = {"chip": "heart_H3K27ac.bam", "control": "heart_control.bam"}
    reads = {role: test_data / "heart" / name for role, name in reads.items()}
    enhound.chip_fold_change(**reads, output=folder / "fold", model_track=folder / "track")
    rows = [("heart", "H3K27ac", folder / "track")]
    rows += [("heart", m, next(test_data.glob(f"heart/*_{m}.*Peak"))) for m in ("DNase", "P300")]
    enhound.prepare_sample(file=rows, genome=genome, output=folder / "sample")
    enhound.prepare_genes(test_data / "genes.gtf", genome=genome, output=folder / "genes")
    return rows, folder


@pytest.mark.parametrize("step", ["reptile_predict", "combine", "link_genes", "super_enhancers"])
def test_a_step_takes_it_in_place_of_the_files(heart, test_data, tmp_path, step):
    rows, folder = heart
    both = {
        "raw": (rows, test_data / "genes.gtf"),
        "prepared": ([("heart", "all", folder / "sample")], folder / "genes"),
    }
    for name, (files, genes) in both.items():
        flags = {"file": files, "sample": "heart", "genome": test_data / "genome.sizes"}
        if step != "reptile_predict":
            flags["annotation"] = genes
        if step in ("link_genes", "super_enhancers"):
            flags["regions"] = test_data / "truth/heart.enhancers.bed"
        getattr(enhound, step)(**flags, output=tmp_path / name)
    assert (tmp_path / "raw").read_text() == (tmp_path / "prepared").read_text() != ""


def test_a_changed_byte_in_a_track_is_noticed(heart, tmp_path):
    content = bytearray((heart[1] / "sample").read_bytes())
    content[5000] ^= 1
    (tmp_path / "sample").write_bytes(content)
    with pytest.raises(enhound.InputError, match="damaged"):
        rows = [("heart", "all", tmp_path / "sample")]
        enhound.reptile_predict(file=rows, sample="heart", output=tmp_path / "calls")


def test_one_of_another_assembly_is_refused(heart, tmp_path):
    with pytest.raises(enhound.InputError, match="same assembly"):
        rows = [("heart", "all", heart[1] / "sample")]
        enhound.combine(file=rows, genome="hg38", output=tmp_path / "calls")


def test_a_run_without_room_for_its_tracks_stops_before_any_step(cli, heart, tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=30_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    said = cli("run", "--file", *heart[0][0], "--outdir", tmp_path, code=1).stderr
    assert "the prepared tracks need" in said and "[1/" not in said
