"""A simulated cohort's files as the folder that `enhound download` makes."""

import gzip
import shutil

from enhound.formats.resources.folder import FILES, Fetched, Resources, write_record


def as_downloaded(cohort, resources):
    resources.mkdir()
    shutil.copy(cohort / "genome.fa.gz", resources)
    shutil.copy(cohort / "gene_sets.gmt", resources)
    (resources / "genes.gtf.gz").write_bytes(gzip.compress((cohort / "genes.gtf").read_bytes()))
    matrices = (cohort / f"{name}.jaspar" for name in ("motifs", "paralogues"))
    (resources / "motifs.jaspar").write_text("".join(path.read_text() for path in matrices))
    kinds = [kind for kind in FILES if kind != "blacklist"]
    fetched = {k: Fetched("", "", "", "", (resources / FILES[k]).stat().st_size, "") for k in kinds}
    write_record(Resources("mm39", fetched, complete=True), resources)
    return resources
