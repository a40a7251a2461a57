"""Every real sample in ../shared/data, as the arguments of one `enhound run`."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from harness import REAL_DATA

from enhound.formats.bed import read_regions
from enhound.genome.strength import strengths

HG19_GENES = REAL_DATA / "hg19" / "CollapsedGeneBounds.hg19.bed.gz"
HG38_GENES = REAL_DATA / "hg38" / "CollapsedGeneBounds.hg38.bed.gz"
MM9_GENES = REAL_DATA / "panel" / "genes" / "GREATv4.mm9.bed.gz"
MM10_GENES = REAL_DATA / "mouse" / "mm10.GENCODEM18.TSS.Basic.bed.gz"


@dataclass(frozen=True)
class PanelSample:
    name: str
    files: dict[str, Path]  # by mark
    genome: str | Path  # an assembly's name, or a file of sizes
    annotation: Path | None
    options: tuple[str | Path, ...] = ()

    def arguments(self):
        words = ["--genome", self.genome, *self.options]
        if self.annotation:
            words += ["--annotation", self.annotation]
        for mark, file in self.files.items():
            words += ["--file", self.name, mark, file]
        return [str(word) for word in words]

    def activity_peaks(self):
        """By mark: the peaks of open chromatin and H3K27ac, where they are given as peaks."""
        return {
            mark: read_regions(file).assign(strength=strengths)
            for mark, file in self.files.items()
            if mark in ("DNase", "ATAC", "H3K27ac") and file.suffix != ".bw"
        }


def _sheet(folder):
    rows = pd.read_csv(REAL_DATA / folder / "samplesheet.csv")
    return {row.mark: REAL_DATA / folder / row.file for row in rows.itertuples()}


def _tissues():
    folder = REAL_DATA / "panel"
    listed = pd.read_csv(folder / "files.tsv", sep="\t", keep_default_na=False)
    for name, rows in listed.groupby("sample", sort=False):
        genome, annotation = rows.iloc[0][["genome", "annotation"]]
        yield PanelSample(
            name,
            {row.mark: folder / row.file for row in rows.itertuples()},
            folder / genome if genome.endswith(".sizes") else genome,
            (folder / annotation).resolve() if annotation else None,
        )


def panel_samples():
    """By name; those that the models were fitted on come first."""
    dmrs = ("--dmrs", REAL_DATA / "mouse" / "dmrs.chr19.bed")
    samples = [
        PanelSample("K562", _sheet("k562"), "hg19", HG19_GENES),
        PanelSample("GM12878", _sheet("gm12878"), "hg19", HG19_GENES),
        PanelSample("HUVEC", _sheet("huvec"), "hg19", HG19_GENES),
        PanelSample("K562_hg38", _sheet("k562_hg38"), "hg38", HG38_GENES),
        PanelSample("mESC_chr19", _sheet("mouse"), "mm10", MM10_GENES, dmrs),
        *_tissues(),
    ]
    for tissue in "Heart", "Limb":
        peaks = REAL_DATA / "super_enhancers" / f"E14.5_{tissue}.H3K27ac_peaks.bed.gz"
        samples.append(PanelSample(f"E14_{tissue.lower()}", {"H3K27ac": peaks}, "mm9", MM9_GENES))
    return {sample.name: sample for sample in samples}
