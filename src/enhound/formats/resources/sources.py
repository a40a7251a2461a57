"""Where the makers of each assembly's reference files keep them."""

from typing import NamedTuple


class Source(NamedTuple):
    url: str
    version: str
    licence: str


_UCSC = "https://hgdownload.soe.ucsc.edu/goldenPath"
_UCSC_TERMS = "https://genome.ucsc.edu/license/"


def _sequence(assembly: str) -> Source:
    return Source(f"{_UCSC}/{assembly}/bigZips/{assembly}.fa.gz", f"UCSC {assembly}", _UCSC_TERMS)


def _gencode(folder: str, release: str) -> Source:
    return Source(
        f"https://ftp.ebi.ac.uk/pub/databases/gencode/Gencode_{folder}/"
        f"gencode.v{release}.basic.annotation.gtf.gz",
        f"GENCODE {release}, basic",
        "https://www.ebi.ac.uk/about/terms-of-use",
    )


def _refseq(assembly: str) -> Source:
    url = f"{_UCSC}/{assembly}/bigZips/genes/{assembly}.ncbiRefSeq.gtf.gz"
    return Source(url, f"NCBI RefSeq for {assembly}, from UCSC", _UCSC_TERMS)


def _blacklist(assembly: str) -> Source:
    url = f"https://github.com/Boyle-Lab/Blacklist/raw/master/lists/{assembly}-blacklist.v2.bed.gz"
    return Source(url, "ENCODE blacklist 2", "GPL-3.0")


def _jaspar(taxon: str) -> Source:
    return Source(
        "https://jaspar.elixir.no/download/data/2026/CORE/"
        f"JASPAR2026_CORE_{taxon}_non-redundant_pfms_jaspar.txt",
        f"JASPAR 2026 CORE {taxon}",
        "CC-BY-4.0",
    )


def _msigdb(collection: str, release: str) -> Source:
    return Source(
        f"https://data.broadinstitute.org/gsea-msigdb/msigdb/release/{release}/"
        f"{collection}.go.bp.v{release}.symbols.gmt",
        f"GO biological processes, from MSigDB {release}",
        "CC-BY-4.0; https://www.gsea-msigdb.org/gsea/msigdb_license_terms.jsp",
    )


def _enrichr(animal: str) -> Source:
    site = f"https://maayanlab.cloud/{animal}Enrichr"
    return Source(
        f"{site}/geneSetLibrary?mode=text&libraryName=GO_Biological_Process_2018",
        f"GO biological processes 2018, from {animal}Enrichr",
        f"CC-BY-4.0 for the Gene Ontology; {site}",
    )


_HUMAN = {"motifs": _jaspar("vertebrates"), "gene_sets": _msigdb("c5", "2024.1.Hs")}
_MOUSE = {"motifs": _jaspar("vertebrates"), "gene_sets": _msigdb("m5", "2024.1.Mm")}
_ANNOTATED = {
    "hg38": {"annotation": _gencode("human/release_46", "46"), **_HUMAN},
    "hg19": {"annotation": _gencode("human/release_46/GRCh37_mapping", "46lift37"), **_HUMAN},
    "mm39": {"annotation": _gencode("mouse/release_M35", "M35"), **_MOUSE},
    "mm10": {"annotation": _gencode("mouse/release_M25", "M25"), **_MOUSE},
    "dm6": {
        "annotation": _refseq("dm6"),
        "motifs": _jaspar("insects"),
        "gene_sets": _enrichr("Fly"),
    },
    "ce11": {
        "annotation": _refseq("ce11"),
        "motifs": _jaspar("nematodes"),
        "gene_sets": _enrichr("Worm"),
    },
    "danRer11": {
        "annotation": _refseq("danRer11"),
        "motifs": _jaspar("vertebrates"),
        "gene_sets": _enrichr("Fish"),
    },
}
BLACKLISTED = ("hg38", "hg19", "mm10", "dm6", "ce11")
OFFERED = tuple(_ANNOTATED)


def sources_of(assembly: str) -> dict[str, Source]:
    """By kind. The sequence comes last, since it takes the longest."""
    blacklist = {"blacklist": _blacklist(assembly)} if assembly in BLACKLISTED else {}
    return _ANNOTATED[assembly] | blacklist | {"genome": _sequence(assembly)}
