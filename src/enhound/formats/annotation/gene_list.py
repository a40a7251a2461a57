"""A list of genes: one name or identifier on each line."""

from pathlib import Path

from enhound.base.errors import InputError
from enhound.formats.text.reading import lines


def read_gene_list(path: Path) -> list[str]:
    """A table is refused, as it may list every gene beside a column that says yes or no."""
    genes = []
    for number, line in lines(path):
        if "\t" in (gene := line.strip()) or "," in gene:
            raise InputError("a list of genes has one name on a line, and no more.", path, number)
        genes.append(gene.strip('"'))
    if not genes:
        raise InputError("it lists no gene.", path)
    return genes
