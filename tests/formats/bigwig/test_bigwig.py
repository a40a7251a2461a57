import io
import struct
import zlib

import numpy as np
import pyBigWig
import pytest
from hypothesis import given
from hypothesis import strategies as st

from enhound.base.errors import InputError
from enhound.formats.bigwig import layout
from enhound.formats.bigwig.reader import BigWig, is_bigwig
from enhound.formats.bigwig.writer import write_bigwig
from enhound.genome.chromosomes import Genome
from enhound.genome.signal import Steps


def steps_of_bins(values, bin_size, length):
    values = np.asarray(values, np.float32)
    present = np.flatnonzero(np.isfinite(values))
    starts = present * bin_size
    return Steps(starts, np.minimum(starts + bin_size, length), values[present])


def per_base(steps, length):
    bases = np.full(length, np.nan)
    for start, end, value in zip(steps.starts, steps.ends, steps.values, strict=True):
        bases[start:end] = value
    return bases


def plain_means(bases, starts, ends):
    regions = (bases[max(start, 0) : max(end, 0)] for start, end in zip(starts, ends, strict=True))
    return [np.nan if np.isnan(region).all() else np.nanmean(region) for region in regions]


def rows(steps):
    return list(zip(steps.starts.tolist(), steps.ends.tolist(), steps.values.tolist(), strict=True))


def library_rows(path, chrom):
    with pyBigWig.open(str(path)) as track:
        return list(track.intervals(chrom) or ())


def library_track(path, sizes, *entries):
    with pyBigWig.open(str(path), "w") as track:
        track.addHeader(list(sizes.items()))
        for arguments, options in entries:
            track.addEntries(*arguments, **options)
    return path


def random_bins(length, bin_size, missing, seed=0):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=-(-length // bin_size)).astype(np.float32)
    values[rng.random(len(values)) < missing] = np.nan
    return values


@st.composite
def step_functions(draw):
    runs = st.tuples(st.integers(0, 9), st.integers(1, 20), st.floats(-1000, 1000, width=32))
    gaps, widths, values = np.array(draw(st.lists(runs, max_size=20))).reshape(-1, 3).T
    ends = np.cumsum(gaps + widths).astype(np.int64)
    return Steps(ends - widths.astype(np.int64), ends, values.astype(np.float32))


@given(step_functions(), st.lists(st.tuples(st.integers(-20, 400), st.integers(0, 90))))
def test_means_of_regions_in_any_order_equal_the_mean_of_their_bases(steps, regions):
    for ordered in (regions, sorted(regions)):
        starts, widths = np.array(ordered, int).reshape(-1, 2).T
        expected = plain_means(per_base(steps, 600), starts, starts + widths)
        np.testing.assert_allclose(steps.means(starts, starts + widths), expected, atol=1e-9)


@given(step_functions(), st.integers(1, 80), st.integers(1, 30))
def test_means_of_sliding_windows_equal_the_mean_of_their_bases(steps, width, stride):
    starts = np.arange(0, 600, stride)
    expected = plain_means(per_base(steps, 600), starts, starts + width)
    np.testing.assert_allclose(steps.means(starts, starts + width), expected, atol=1e-9)


def test_missing_bases_are_not_zero():
    steps = steps_of_bins([np.nan, 0.4, *[np.nan] * 8, 0.9], 100, 1050)
    np.testing.assert_allclose(steps.means([0, 500], [200, 700]), [0.4, np.nan], rtol=1e-6)
    assert steps.ends[-1] == 1050


def test_a_huge_value_does_not_blur_the_windows_after_it():
    values = random_bins(10_000, 10, 0)
    values[5] = 1e30
    steps, starts = steps_of_bins(values, 10, 10_000), np.arange(0, 9_000, 10)
    expected = plain_means(per_base(steps, 10_000), starts, starts + 200)
    np.testing.assert_allclose(steps.means(starts, starts + 200), expected, atol=1e-9)


@pytest.mark.parametrize("step", [1, 50])
def test_means_are_exact_on_a_spiky_track_with_zoom_levels(tmp_path, step):
    rng = np.random.default_rng(step)
    values = (rng.random(1_000_000 // step) ** 50 * 1000).astype(np.float32)
    entry = ("chr1", 0), {"values": values.tolist(), "span": step, "step": step}
    path = library_track(tmp_path / "spiky", {"chr1": 1_000_000}, entry)
    starts = rng.integers(0, 900_000, 50)
    ends = starts + rng.integers(1, 100_000, 50)
    expected = plain_means(np.repeat(values, step).astype(float), starts, ends)
    np.testing.assert_allclose(BigWig(path).steps("chr1").means(starts, ends), expected, rtol=1e-9)


def test_all_three_kinds_of_section_read_as_pybigwig_reads_them(tmp_path):
    sizes = {"chr1": 1000, "NA": 500, "chrM": 300, "empty": 50}
    path = library_track(
        tmp_path / "track",
        sizes,
        ((["chr1"] * 2, [0, 40]), {"ends": [10, 45], "values": [1.5, -2.0]}),
        (("chr1", [100, 300]), {"values": [3.0, 4.0], "span": 20}),
        (("NA", 10), {"values": [5.0, 6.0, 7.0], "span": 20, "step": 30}),
        (("chrM", 0), {"values": [0.0], "span": 300, "step": 300}),
    )
    track = BigWig(path)
    assert track.genome == Genome(sizes)
    assert track.value_range == (-2, 7)
    for chrom in sizes:
        assert rows(track.steps(chrom)) == library_rows(path, chrom)
    assert rows(track.steps("1")) == rows(track.steps("Chr1")) == library_rows(path, "chr1")
    assert rows(track.steps("MT")) == [(0, 300, 0)]
    assert len(track.steps("chr2")) == 0


def test_nan_and_infinity_are_missing_and_an_overhanging_last_bin_is_clipped(tmp_path):
    entry = ("chr1", 0), {"values": [np.nan, np.inf, -1.0, 2.0], "span": 100, "step": 100}
    track = BigWig(library_track(tmp_path / "track", {"chr1": 350}, entry))
    assert rows(track.steps("chr1")) == [(200, 300, -1), (300, 350, 2)]
    assert track.value_range == (-1, 2)


@pytest.mark.parametrize("values", [[9.0, 2.0, 1.0], [-3.0, -1.0, -2.0]])
def test_the_range_is_right_where_pybigwig_writes_a_wrong_summary(tmp_path, values):
    entry = ("chr1", 0), {"values": values, "span": 100, "step": 100}
    track = BigWig(library_track(tmp_path / "track", {"chr1": 300}, entry))
    assert track.value_range == (min(values), max(values))


@pytest.mark.parametrize("name", ["mESC_Meth.bw", "mESC_H3K27ac_LogRatio.bw"])
def test_real_tracks_read_as_pybigwig_reads_them(real_data, name):
    path = real_data / "mouse" / name
    assert rows(BigWig(path).steps("19")) == library_rows(path, "chr19")


@given(
    st.lists(st.integers(1, 30_000), min_size=1, max_size=4),
    st.sampled_from([1, 7, 100]),
    st.sampled_from([0, 0.0001, 0.5, 1]),
)
def test_written_bins_read_back_here_and_in_pybigwig(tmp_path, lengths, bin_size, missing):
    sizes = dict(zip(["chr2", "chr10", "GL000008.2", "chr1"], lengths, strict=False))
    tracks = {chrom: random_bins(size, bin_size, missing) for chrom, size in sizes.items()}
    write_bigwig(tmp_path / "track", Genome(sizes), bin_size, reversed(tracks.items()))
    track = BigWig(tmp_path / "track")
    assert track.genome == Genome(sizes)
    for chrom, values in tracks.items():
        expected = rows(steps_of_bins(values, bin_size, sizes[chrom]))
        assert rows(track.steps(chrom)) == library_rows(tmp_path / "track", chrom) == expected


def test_the_last_bin_stops_at_the_end_of_its_chromosome(tmp_path):
    genome = Genome({"chr1": 1050, "chr10": 100, "chr2": 100, "GL000008.2": 100})
    write_bigwig(tmp_path / "track", genome, 100, [("chr1", np.array([np.nan] * 10 + [0.5]))])
    assert library_rows(tmp_path / "track", "chr1") == [(1000, 1050, 0.5)]


def test_an_empty_track_is_valid(tmp_path):
    write_bigwig(tmp_path / "track", Genome({"chr1": 1050}), 100, [])
    track = BigWig(tmp_path / "track")
    assert rows(track.steps("chr1")) == library_rows(tmp_path / "track", "chr1") == []
    assert np.isnan(track.value_range[0])


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """Two chromosomes of 10 bp bins, one of them in several pieces."""
    path, genome = tmp_path_factory.mktemp("large") / "track", Genome({"b": 5_000_005, "a": 70_001})
    tracks = {chrom: random_bins(size, 10, 0.3) for chrom, size in genome.sizes.items()}
    tracks["b"][-1] = 3
    write_bigwig(path, genome, 10, tracks.items())
    return path, genome, tracks


def test_every_zoom_level_summarises_the_values(large):
    path, genome, tracks = large
    data = path.read_bytes()
    header = layout.Header(*layout.HEADER.unpack_from(data))
    assert header.zoom_levels == 7
    bases = [np.repeat(tracks[chrom], 10)[:size] for chrom, size in genome.sizes.items()]
    covered = sum(np.isfinite(values).sum() for values in bases)
    for level in range(header.zoom_levels):
        *_, index = layout.ZOOM_HEADER.unpack_from(data, 64 + 24 * level)
        blocks = layout.read_tree(
            io.BytesIO(data), index + 48, layout.INDEX_LEAF, layout.INDEX_BRANCH
        )
        packed = (data[at : at + size] for *_, at, size in blocks.tolist())
        zoom = np.frombuffer(b"".join(map(zlib.decompress, packed)), layout.ZOOM)
        assert zoom["bases"].sum() == covered
        for chrom, start, end, *summary in zoom[np.r_[0, 1, -1, zoom["end"].argmax()]].tolist():
            values = bases[chrom][start:end].astype(float)
            values = values[np.isfinite(values)]
            expected = len(values), values.min(), values.max(), values.sum(), (values**2).sum()
            assert summary == pytest.approx(expected, rel=1e-4, abs=1e-3)


def test_pybigwig_draws_from_the_zoom_levels(large):
    path, _, tracks = large
    with pyBigWig.open(str(path)) as track:
        drawn = track.stats("b", 0, 4_915_200, type="max", nBins=60)
    assert drawn == np.nanmax(tracks["b"][:491_520].reshape(60, -1), axis=1).tolist()


def test_any_thread_count_writes_the_same_bytes(large, tmp_path):
    path, genome, tracks = large
    write_bigwig(tmp_path / "track", genome, 10, tracks.items(), threads=3)
    assert (tmp_path / "track").read_bytes() == path.read_bytes()


def test_reading_near_regions_gives_their_means_from_fewer_blocks(large):
    track = BigWig(large[0])
    starts = np.array([4_000_000, 81_915, 5])
    whole, part = track.steps("b"), track.steps("b", near=(starts, starts + 500))
    assert len(part) < len(whole) / 10
    assert part.means(starts, starts + 500).tolist() == whole.means(starts, starts + 500).tolist()


def test_thousands_of_contigs_can_be_found_by_searching_the_tree_of_names(tmp_path):
    genome = Genome({f"contig{number}": 150 for number in range(5000)})
    tracks = [(name, np.array([number, 0.0])) for number, name in enumerate(genome.names)]
    write_bigwig(tmp_path / "track", genome, 100, tracks[::7])
    data = (tmp_path / "track").read_bytes()
    root = layout.Header(*layout.HEADER.unpack_from(data)).names_offset + 32

    def search(name, at):  # as the UCSC browser does
        is_leaf, count = layout.NODE.unpack_from(data, at)
        items = list(struct.iter_unpack("<10sQ", data[at + 4 : at + 4 + 18 * count]))
        key, value = [item for item in items if item[0] <= name][-1]
        return (key, value & 0xFFFFFFFF) if is_leaf else search(name, value)

    for number in range(0, 5000, 49):
        name = f"contig{number}"
        key = name.encode().ljust(10, b"\0")
        assert search(key, root) == (key, number)
        assert library_rows(tmp_path / "track", name) == [(0, 100, number), (100, 150, 0)]
    assert BigWig(tmp_path / "track").genome == genome


def read_all(path):
    track = BigWig(path)
    return [rows(track.steps(chrom)) for chrom in track.genome.names]


@pytest.fixture
def small(tmp_path):
    genome = Genome({"chr1": 1050, "chr2": 700})
    tracks = [(chrom, random_bins(size, 100, 0.2)) for chrom, size in genome.sizes.items()]
    write_bigwig(tmp_path / "small", genome, 100, tracks)
    return tmp_path / "small"


def test_a_track_cut_anywhere_is_an_error(small):
    data = small.read_bytes()
    for size in range(len(data)):
        small.write_bytes(data[:size])
        with pytest.raises(InputError, match=r"truncated|not a bigWig"):
            BigWig(small)


def test_a_changed_byte_in_the_data_or_its_index_never_changes_the_values(small):
    data, expected = small.read_bytes(), read_all(small)
    errors = 0
    for at in range(layout.Header(*layout.HEADER.unpack_from(data)).data_offset, len(data)):
        small.write_bytes(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
        try:
            assert read_all(small) == expected
        except InputError:
            errors += 1
    assert errors > 100


def test_an_index_that_points_at_itself_is_an_error(small):
    data = bytearray(small.read_bytes())
    root = layout.Header(*layout.HEADER.unpack_from(data)).index_offset + 48
    struct.pack_into("<BxH16xQ", data, root, False, 1, root)
    small.write_bytes(data)
    with pytest.raises(InputError, match="circle"):
        read_all(small)


def test_other_files_are_not_bigwigs(tmp_path, small):
    (tmp_path / "text").write_text("chr1\t0\t100\t1.0\n")
    assert is_bigwig(small)
    assert not is_bigwig(tmp_path / "text")
