"""Each peak caller's table gives the same peak, however it is saved."""

import csv
import io
import zipfile

import numpy as np
import pytest

from enhound.base.errors import InputError
from enhound.formats.annotation.loops import read_loops
from enhound.formats.bed import read_regions
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row
from enhound.genome.chromosomes import Genome
from enhound.genome.strength import strengths

NAN = np.nan
BED6 = "chr1 1000 1400 p 90 ."
HOMER = "#PeakID chr start end strand Normalized~Tag~Count focus~ratio findPeaks~Score"
ROSE = "#x~Enhancers\nREGION_ID CHROM START STOP NUM_LOCI CONSTITUENT_SIZE"
EPIC2 = "chr1 1000 1400 1e-20 150.0 . 70 20 1e-18 1.5"
SIGNAC = "chr1 1001 1400 400 * p 90 8.5 7.1 4.2 150"
# Text with a space for a tab and ~ for a space; then its signal and its summit.
PEAKS = {
    "Genrich": (f"{BED6} 8.5 7.1 -1 150", 8.5, 1150),
    "IDR": (f"{BED6} 8.5 -1 4.2 150 4.1 4.3 1000 1400 8 150 1010 1390 9 140", 8.5, 1150),
    "IDR of broad peaks": (f"{BED6} 8.5 -1 4.2 3.17 4.3 1000 1400 8 1010 1390 9", 8.5, NAN),
    "broadPeak and a gene": (f"{BED6} 8.5 7.1 4.2 GATA1", 8.5, NAN),
    "HMMRATAC": ("chr1 1000 1400 P . . 1100 1300 255,0,0 3 1,200,1 0,100,399 8.5 -1 -1", 8.5, NAN),
    "BED12": (f"{BED6} 0 0 0 1 400 0", NAN, NAN),
    "BED9 and more": (f"{BED6} 1000 1400 255,0,0 12 7.5", NAN, NAN),
    "counts": (f"{BED6} 12 30 41 25 9 17", NAN, NAN),
    "GoPeaks": ("chr1 1000 1400", NAN, NAN),
    "SEACR": ("chr1 1000 1400 8.5 2.1 chr1:1140-1160", 8.5, 1150),
    "SICER": ("chr1 1000 1400 70 20 1e-20 8.5 1e-18", 8.5, NAN),
    "epic2": (
        "#Chromosome Start End PValue Score Strand ChIPCount InputCount FDR log2FoldChange\n"
        + EPIC2,
        2**1.5,
        NAN,
    ),
    "epic2 without its header": (EPIC2, 2**1.5, NAN),
    "epic2 without a control": (
        "#Chromosome Start End ChIPCount Score Strand\nchr1 1000 1400 70 33.1 .",
        70,
        NAN,
    ),
    "HOMER": (f"#~HOMER~Peaks\n#~a,~b\n{HOMER}\nchr1-1 chr1 1001 1400 + 8.5 0.8 33", 8.5, NAN),
    "HOMER without its header": ("chr1-1 chr1 1001 1400 + 8.5 0.8 33", 8.5, NAN),
    "HOMER without its ids": ("chr1 1001 1400 + 8.5 0.689 2196.5 11.23 0.00E+00 0.48", 8.5, NAN),
    "HOMER on Ensembl": (f"{HOMER}\n1-1 1 1001 1400 + 8.5 0.8 33", 8.5, NAN),
    "HOMER's pos2bed": (f"{HOMER}\nchr1 1000 1400 chr1-1 1 +", NAN, NAN),
    "HOMER's annotatePeaks": (
        "PeakID~(cmd=annotatePeaks.pl~a) Chr Start End Strand Peak~Score\np chr1 1001 1400 + 5",
        NAN,
        NAN,
    ),
    "MACS2": (
        "#~d~=~200\n\nchr start end length abs_summit pileup -log10(pvalue) fold_enrichment name\n"
        "chr1 1001 1400 400 1151 30 7.1 8.5 p",
        8.5,
        1150,
    ),
    "MACS2 without its header": ("chr1 1001 1400 400 1151 30 7.1 8.5 4.2 p", 8.5, 1150),
    "ChIPseeker": (
        "seqnames start end width strand V4 V5 V6 V7 V8 V9 V10 annotation geneStart\n"
        "chr1 1001 1400 400 * p 90 . 8.5 7.1 4.2 150 Promoter 900",
        8.5,
        1150,
    ),
    "R's names for BED12": (
        f"chr start end V4 V5 V6 V7 V8 V9 V10 V11 V12\n{BED6} 1000 1400 0 1 400 0",
        NAN,
        NAN,
    ),
    "UCSC's database": (f"585 {BED6} 8.5 7.1 -1 150", 8.5, 1150),
    "GFF with attributes": (
        "chr1 x peak 1001 1400 90 . . name=p;signalValue=8.5;peak=150",
        8.5,
        1150,
    ),
    "BED6 and a signal": (f"{BED6} 8.5", 8.5, NAN),
    "BED6 and a p-value": (f"{BED6} 0.001", NAN, NAN),
    "rarer names": ("chr start end name FC apex\nchr1 1000 1400 p 8.5 1150", 8.5, 1150),
    "a change between groups": ("chr start end name Fold\nchr1 1000 1400 p -2.5", NAN, NAN),
    "a logarithm": ("chr start end name log2_enrichment\nchr1 1000 1400 p 3", 8, NAN),
    "a control's signal": (
        "chr start end input_signal chip_signal\nchr1 1000 1400 2 8.5",
        8.5,
        NAN,
    ),
    "only a p-value": ("chr start end pvalue\nchr1 1000 1400 1e-8", 8, NAN),
    "rows of a spreadsheet": (f"{BED6} 8.5 7 4 150\nTotals 1 9 x 9\nMean 1 9 x 9", 8.5, 1150),
    "MACS2 --broad": (
        "chr start end length pileup -log10(pvalue) fold_enrichment\nchr1 1001 1400 400 30 7.1 8.5",
        8.5,
        NAN,
    ),
    "ROSE": (f"{ROSE} a.bam enhancerRank isSuper\n1_p chr1 1000 1400 1 400 8.5 3 0", 8.5, NAN),
    "ROSE with a control": (
        f"{ROSE} a.bam in.bam stitchedPeakRank isSuper\n1_p chr1 1000 1400 1 400 10.5 2 3 0",
        8.5,
        NAN,
    ),
    "DiffBind": (
        "seqnames start end width strand Conc Conc_a Conc_b Fold p.value FDR\n"
        "chr1 1001 1400 400 * 3 4 1 -3 0.001 0.01",
        8,
        NAN,
    ),
    "DiffBind without its header": ("chr1 1001 1400 400 * 3 4 1 -3 0.001 0.01", 8, NAN),
    "ROSE's genes": (
        f"{ROSE} OVERLAP_GENES CLOSEST_GENE enhancerRank\n1_p chr1 1000 1400 1 400 A B 3",
        NAN,
        NAN,
    ),
    "SICER's windows": ("chr1 1000 1399 70 20 1e-20 8.5 1e-18", 8.5, NAN),
    "Signac": (
        "seqnames start end width strand name score fold_change neg_log10pvalue_summit "
        f"neg_log10qvalue_summit relative_summit_position\n{SIGNAC}",
        8.5,
        1150,
    ),
    "Signac without its header": (SIGNAC, 8.5, 1150),
    "IDR ranked by p-value": (f"{BED6} -1 8.5 -1 150", 8.5, 1150),
    "names of one's own": (
        "chr start end summit_bp mean_signal\nchr1 1000 1400 1150 8.5",
        8.5,
        1150,
    ),
    "a summit's position from the start": (
        "chr start end summit_pos\nchr1 1000 1400 150",
        NAN,
        1150,
    ),
    "GFF": ("chr1 MACS peak 1001 1400 . . . ID=p;Note=a,b", NAN, NAN),
    "a row of totals": (f"{BED6} 8.5 7.1 -1 150\nTotal 1000 1400 ~ 90 ~ 8.5 7.1 -1 150", 8.5, 1150),
    "R's row numbers": ("seqnames start end width strand\n7 chr1 1001 1400 400 *", NAN, NAN),
    "featureCounts": ("Geneid Chr Start End Strand Length a\nI_1 chr1 1001 1400 + 400 7", NAN, NAN),
    "nf-core consensus": (
        "chr start end interval_id num_peaks num_samples a.bool a.fc a.qval a.pval\n"
        "chr1 1000 1400 Interval_1 2 1 TRUE 8.5 3 4",
        NAN,
        NAN,
    ),
    "columns in another order": (
        "summit signalValue end start chrom\n1150 8.5 1400 1000 chr1",
        8.5,
        1150,
    ),
    "a header that names no signal": (
        f"chrom start end name score strand GC length_a length_b genes\n{BED6} 0.4 7.1 4.2 3",
        NAN,
        NAN,
    ),
}
# Their signal is a total, which is read as a height over the peak's 400 bp.
TOTALS = (
    "SEACR",
    "epic2 without a control",
    "HOMER",
    "HOMER without its header",
    "HOMER without its ids",
    "HOMER on Ensembl",
    "ROSE",
    "ROSE with a control",
    "DiffBind",
    "DiffBind without its header",
)
SAVED = {
    "as written": {"delimiter": "\t", "lineterminator": "\n"},
    "CSV": {},
    "quoted CSV": {"quoting": csv.QUOTE_ALL},
    "quoted TSV": {"delimiter": "\t", "quoting": csv.QUOTE_ALL},
}


@pytest.fixture
def saved(tmp_path):
    def save(text, how="as written"):
        stream = io.StringIO()
        rows = ([cell.replace("~", " ") for cell in line.split()] for line in text.split("\n"))
        csv.writer(stream, **SAVED[how]).writerows(rows)
        (tmp_path / "table").write_text(stream.getvalue())
        return tmp_path / "table"

    return save


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("tool", PEAKS)
def test_a_callers_table_gives_its_peak(saved, tool, how):
    text, signal, summit = PEAKS[tool]
    signal, path = signal / 400 if tool in TOTALS else signal, saved(text, how)
    peaks = read_regions(path, Genome({"chr1": 5000}))
    assert peaks[["chrom", "start", "end"]].values.tolist() == [["chr1", 1000, 1400]]
    np.testing.assert_allclose(peaks[["signal", "summit"]], [[signal, summit]])
    assert kind_of(Row("s", "H3K27ac", path)) == "peaks"


@pytest.mark.parametrize(
    "row",
    [
        "chr1 {0}00 {0}90 {0}00 {0}90 8.5 2.1 chr1:{0}10-{0}20 a.bed 1",  # cutandrun's consensus
        "chr1 {0}00 {0}90 2_Peak_{0}_lociStitched {0} .",
    ],
)
def test_positions_and_ranks_are_no_strength(saved, row):
    assert not strengths(read_regions(saved("\n".join(map(row.format, range(1, 9)))))).any()


def idr_row(middle):
    return lambda rate: middle.format(min(int(-125 * np.log2(rate)), 1000), -np.log10(rate))


TESTED = {
    "SICER": lambda rate: f"70 20 {rate / 2} 8.5 {rate}",
    "IDR": idr_row(". {} . -1 8.6 -1 50 0.01 {:.2f} 100 900 8 50 100 900 9 50"),
    "IDR of broad peaks": idr_row(". {} . 8.5 -1 -1 0.01 {:.6f} 100 900 8 100 900 9"),
}


@pytest.mark.parametrize("tool", TESTED)
@pytest.mark.parametrize(("last", "kept"), [(0.6, 2), (0.09, 4)])
def test_failed_candidates_are_no_peaks_unless_a_filter_passed_them(saved, tool, last, kept):
    rates = enumerate([1e-5, 0.04, 0.08, last], 1)
    text = "\n".join(f"chr1 {n}100 {n}900 {TESTED[tool](rate)}" for n, rate in rates)
    assert read_regions(saved(text))["start"].tolist() == [1100, 2100, 3100, 4100][:kept]


@pytest.mark.parametrize("cells", ["70 20 0.9 8.5 0.4", "p 90 . 8.5 7.1 4.2 150 0.3 0.6 7"])
def test_other_numbers_in_those_columns_reject_nothing(saved, cells):
    assert len(read_regions(saved(f"chr1 1000 1400 {cells}"))) == 1


def test_a_column_of_counts_is_no_summit(saved):
    rows = (f"chr1 {n}000 {n}900 p 90 . 8.5 7.1 4.2 {n % 4}" for n in range(1, 40))
    assert read_regions(saved("\n".join(rows)))["summit"].isna().all()


def test_an_overhanging_peak_is_cut_and_loses_a_summit_past_the_end(saved):
    path = saved(f"{BED6} 8.5 7 4 150\n{BED6} 8.5 7 4 350\nchrM 99 120 p 9 . 1.5 7 4 5")
    peaks = read_regions(path, Genome({"chr1": 1300, "MT": 99}))
    np.testing.assert_array_equal(peaks[["end", "summit"]], [[1300, 1150], [1300, NAN]])
    with pytest.raises(InputError, match="line 1: position 1400 is past the end of chr1"):
        read_regions(path, Genome({"chr1": 1000}))


def test_a_zip_of_one_file_opens(tmp_path):
    path = tmp_path / "peaks.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("peaks/", "")
        archive.writestr("peaks/a.bed", "chr1\t5\t900\n")
        archive.writestr("__MACOSX/._a.bed", "\0")
    assert read_regions(path)["end"].tolist() == [900]
    assert kind_of(Row("s", "H3K27ac", path)) == "peaks"
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("b.bed", "chr1\t5\t900\n")
    with pytest.raises(InputError, match="a zip of several files"):
        read_regions(path)


ANCHORS = "chr1 10000 15000 chr1 {}0000 {}5000"
LOOPS = {
    "FitHiChIP": (
        "chr1 s1 e1 chr2 s2 e2 cc p P-Value_Bias Q-Value_Bias",
        "9 0 0 0.01",
        "2 0 0 0.4",
    ),
    "MAPS": ("chr1 start1 end1 chr2 start2 end2 count fdr", "9 1e-9", "2 NA"),
    "Mustache": ("BIN1_CHR BIN1_START BIN1_END BIN2_CHROMOSOME BIN2_START BIN2_END FDR", "0", "1"),
    "a verdict": ("#chrom1 start1 end1 chrom2 start2 end2 FDR significant", "0.1 TRUE", "0 FALSE"),
    "p-values": ("chrom1 start1 end1 chrom2 start2 end2 pvalue", "0.001", "0.06"),
    "-log10": ("chrom1 start1 end1 chrom2 start2 end2 qvalue", "7.2", "0.01"),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("tool", LOOPS)
def test_only_significant_pairs_are_loops(saved, tool, how):
    header, real, chance = LOOPS[tool]
    text = f"{header}\n{ANCHORS.format(5, 5)} {real}\n{ANCHORS.format(3, 3)} {chance}"
    anchors = read_loops(saved(text, how), Genome({"chr1": 53_000}))
    assert anchors[["start", "end"]].values.tolist() == [[10_000, 15_000], [50_000, 53_000]]


def test_a_row_of_totals_does_not_turn_an_fdr_into_a_logarithm(saved):
    rows = [f"{ANCHORS.format(n, n)} {q}" for n, q in [(3, 0.9), (4, 0.8), (5, 0.01)]]
    path = saved("\n".join([LOOPS["-log10"][0], *rows, "Total 1 2 ~ 3 4 1.71"]))
    assert read_loops(path)["start"].tolist() == [10_000, 50_000]


def test_the_middles_of_bins_become_bins(saved):
    header = "chr1 fragmentMid1 chr2 fragmentMid2 contactCount p-value q-value"
    anchors = read_loops(saved(f"{header}\n1 12500 1 52500 9 0 0.01\n1 12500 1 37500 1 0.5 1"))
    assert anchors[["start", "end"]].values.tolist() == [[10_000, 15_000], [50_000, 55_000]]


def test_a_list_of_called_loops_is_kept_whole(saved):
    header = "#chr1 x1 x2 chr2 y1 y2 fdrBL fdrDonut\n#~juicer_tools~version~2.20"
    assert len(read_loops(saved(f"{header}\n{ANCHORS.format(5, 5)} 0.09 0.08"))) == 2


@pytest.mark.parametrize("signal", ["8,5", "8,159.72", "8.159,72"])
def test_a_signal_with_commas_is_refused(saved, signal):
    with pytest.raises(InputError, match="line 2: the signal needs a decimal point"):
        read_regions(saved(f"{BED6} 582.8 7 4 150\n{BED6} {signal} 7 4 150"))


def test_idrs_twenty_columns_are_told_from_methylation_calls(saved):
    replicate = "10687269 10687509 3.23217 64"
    row = f"chr22 10687269 10687509 . 1000 . 6.46 9.69 6.35 64 3.51 3.90 {replicate} {replicate}"
    assert kind_of(Row("s", "ATAC", saved("\n".join([row] * 100)))) == "peaks"


def test_a_list_of_genes_does_not_pass_for_peaks(tmp_path):
    def kind(width, strands):
        rows = (
            f"chr1\t{n}00000\t{n * 100_000 + width}\tx{n}\t0\t{strands[n % 2]}\n"
            for n in range(1, 40)
        )
        (path := tmp_path / f"{width}{strands}.bed").write_text("".join(rows))
        return kind_of(Row("a", "H3K27ac", path))

    assert kind(20_000, "++") == kind(500, "+-") == "peaks"
    with pytest.raises(InputError, match="look like genes"):
        kind(20_000, "+-")
