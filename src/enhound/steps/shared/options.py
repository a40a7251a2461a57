"""Options that mean the same in several steps."""

from pathlib import Path
from typing import Annotated

from enhound.base.options import Input, Option

Paths = list[Path] | None
Texts = list[str] | None

_GENOME = Input("Chromosome sizes, .fai or FASTA.")
_ANNOTATION = Input("Genes as GTF, GFF3 or BED, or a table of TSSs.")
GenomeFile = Annotated[Path, _GENOME]
OptionalGenome = Annotated[Path | None, _GENOME]
AnnotationFile = Annotated[Path, _ANNOTATION]
OptionalAnnotation = Annotated[Path | None, _ANNOTATION]
Blacklist = Annotated[Path | None, Input("BED of places where calls are dropped.")]
Sample = Annotated[str | None, Option("The sample to use; needed if the inputs list several.")]
