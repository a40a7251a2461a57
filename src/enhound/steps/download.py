import datetime
import logging
from collections.abc import Callable, Sized
from pathlib import Path
from typing import Annotated

from enhound.base.errors import InputError, UsageError
from enhound.base.options import Option, Output
from enhound.formats.annotation import fasta
from enhound.formats.annotation.gene_sets import read_gene_sets
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.motifs import read_motifs
from enhound.formats.bed import read_regions
from enhound.formats.resources.folder import (
    FILES,
    RECORD,
    Fetched,
    Resources,
    read_record,
    write_record,
)
from enhound.formats.resources.sources import OFFERED, Source, sources_of
from enhound.formats.text.output import atomic
from enhound.genome.assemblies import ucsc_name
from enhound.steps.shared import Findings, Section, step

log = logging.getLogger(__name__)
TIMEOUT = 60  # seconds without an answer
_READERS: dict[str, Callable[[Path], Sized]] = {
    "genome": lambda path: list(fasta.lengths(path)),
    "annotation": lambda path: read_annotation(path).tss,
    "blacklist": read_regions,
    "motifs": read_motifs,
    "gene_sets": lambda path: read_gene_sets([path]),
}


class DownloadFindings(Findings):
    assembly: str
    files: dict[str, str]  # by kind


@step(Section.ANALYSIS, image=None, is_usual=True)
def download(
    *,
    genome: Annotated[str, Option(f"The assembly: {', '.join(OFFERED)}.")],
    outdir: Annotated[Path, Output("The folder to give to `run --resources`.")],
    mirror: Annotated[
        str | None, Option("Fetch https://HOST/PATH from MIRROR/HOST/PATH, such as your own copy.")
    ] = None,
) -> DownloadFindings:
    """Fetch an assembly's sequence, genes, blacklist, motifs and gene sets from their makers.

    resources.json records each file's address, version, licence and checksum. Run it again to
    finish or mend a folder. No other command uses the network.
    """
    assembly = ucsc_name(genome)
    if assembly is None or assembly not in OFFERED:
        raise UsageError(
            f'There is nothing to download for "{genome}". Choose from {", ".join(OFFERED)}, or '
            "give a run your own files."
        )
    if mirror and not mirror.lower().startswith(("http://", "https://")):
        raise UsageError("--mirror must be an address that starts with http:// or https://.")
    sources, fetched = sources_of(assembly), _intact_files(outdir, assembly)
    write_record(Resources(assembly, fetched, complete=False), outdir)
    for kind, source in sources.items():
        if kind not in fetched:
            fetched[kind] = _fetch(kind, source, mirror, outdir / FILES[kind])
            write_record(Resources(assembly, fetched, complete=False), outdir)
    write_record(Resources(assembly, fetched, complete=True), outdir)
    if "blacklist" not in sources:
        log.info("ENCODE has no blacklist for %s.", assembly)
    log.info("Done. Give a run --resources %s", outdir)
    files = {kind: str(outdir / FILES[kind]) for kind in sources}
    return DownloadFindings(assembly=assembly, files=files)


def _intact_files(folder: Path, assembly: str) -> dict[str, Fetched]:
    """What an earlier download left in the folder, and need not be fetched again."""
    import pooch

    present = {kind: folder / name for kind, name in FILES.items() if (folder / name).exists()}
    if not (folder / RECORD).exists():
        for path in present.values():
            raise UsageError(f"{path} was not downloaded by enhound. Choose another folder.")
        return {}
    earlier = read_record(folder / RECORD)
    if earlier.assembly != assembly:
        raise UsageError(f"{folder} is for {earlier.assembly}. Choose another folder.")
    return {
        kind: each
        for kind, each in earlier.fetched.items()
        if kind in present and pooch.file_hash(present[kind]) == each.sha256
    }


def _fetch(kind: str, source: Source, mirror: str | None, path: Path) -> Fetched:
    import pooch
    import requests

    url = f"{mirror.rstrip('/')}/{source.url.removeprefix('https://')}" if mirror else source.url
    log.info("Fetching %s from %s", source.version, url)
    with atomic(path) as scratch:
        try:
            pooch.HTTPDownloader(timeout=TIMEOUT, chunk_size=1 << 20)(url, scratch, None)
            if not len(_READERS[kind](scratch)):  # a proxy may answer with a page of its own
                raise InputError("it holds no data", scratch)
        except (requests.RequestException, InputError) as error:
            cause = str(error).replace(str(scratch), "the answer").rstrip(".")
            raise InputError(
                f"it could not be fetched ({cause}). Check the connection, and run the same "
                "command again: it keeps the files that it has.",
                url,
            ) from error
    today = datetime.date.today().isoformat()
    return Fetched(*source, today, path.stat().st_size, pooch.file_hash(path))
