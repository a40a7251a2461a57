"""What the steps that read one sample's methylation calls have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from enhound.base.kinds import Kind
from enhound.base.options import Input, NameOrFile, Option
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.methylation.layouts import FORMATS
from enhound.formats.methylation.samples import open_methylomes, replicates
from enhound.genome.cytosines import Axis, Methylome
from enhound.quality.measure import Measure
from enhound.steps.shared.findings import Findings
from enhound.steps.shared.reach import warn_if_lacking
from enhound.tracks.methylation import LOW_READS_PER_CPG, Coverage, coverage, reached

CallFiles = Annotated[list[Path], Input("One sample's methylation calls, or counts of them.")]
GenomeOrFasta = Annotated[
    Path,
    NameOrFile(
        "A name such as hg38, sizes, or a FASTA, which also settles origins and strands.",
        Kind.SIZES,
    ),
]
Format: Any = Literal[FORMATS]
Formats = Annotated[
    list[Format] | None,
    Option("Format of the calls, once for all or once for each; by default told by content."),
]


class MethylationFindings(Findings):
    methylation: Coverage | None

    def measures(self, mark: str) -> list[Measure]:
        if self.methylation is None:
            return []
        return [
            Measure("Reads per CpG", self.methylation.reads_per_cpg, LOW_READS_PER_CPG),
            Measure("Mean methylation (%)", 100 * self.methylation.mean_level),
        ]


@contextmanager
def open_sample(
    calls: list[Path], genome: Path, formats: list[Format] | None, threads: int
) -> Iterator[tuple[Methylome, Axis, MethylationFindings]]:
    """Replicates pooled. Coverage is reported by the step that parses them, and so only once."""
    sources = replicates(calls, formats or [])
    axis = Axis(read_genome(genome))
    name = ", ".join(map(str, calls))
    with open_methylomes({name: sources}, axis, genome, threads) as opened:
        is_parsed = any(source.is_text for source in sources)
        covered = coverage(opened[name], axis, name) if is_parsed else None
        if is_parsed:
            found = reached(opened[name], axis)
            warn_if_lacking(calls, found, axis.genome, "Methylation counts as missing there.")
        yield opened[name], axis, MethylationFindings(methylation=covered)
