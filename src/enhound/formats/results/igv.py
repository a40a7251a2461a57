"""A session file for the IGV genome browser."""

from pathlib import Path
from xml.etree import ElementTree

from enhound.base.marks import METH
from enhound.formats.results.run_record import BEDS, SCORES, Run
from enhound.formats.text.output import write_text

# IGV's names for the assemblies that it hosts, by the length of chromosome 1.
ASSEMBLIES = {249250621: "hg19", 248956422: "hg38", 195471971: "mm10", 195154279: "mm39"}
TITLES = {
    "enhancers_bed": "enhancers",
    "promoter_proximal": "promoter-proximal calls",
    "reptile": "REPTILE calls",
    "gep": "GEP calls",
    SCORES: "REPTILE score",
}
COLOURS = {"enhancers_bed": "194,65,12", SCORES: "194,65,12", METH: "71,85,105"}


def write_session(run: Run, locus: str, path: Path) -> None:
    """Paths are as in run.json, beside which the session belongs, so the folder can be moved."""
    session = ElementTree.Element("Session", version="8", locus=locus)
    fasta = run.cohort.get("fasta", "")
    if assembly := ASSEMBLIES.get(run.genome.sizes.get(run.genome.find("1") or "", 0)):
        session.set("genome", assembly)
    elif fasta and not fasta.endswith("gz"):  # IGV can index only a plain FASTA by itself
        session.set("genome", fasta)
    resources = ElementTree.SubElement(session, "Resources")

    def add(file: str, name: str, kind: str, colour: str) -> None:
        ElementTree.SubElement(resources, "Resource", path=file, name=name, type=kind, color=colour)

    for sample in run.samples:
        for key in (*BEDS, *sample.tracks):
            if key in sample.files:
                name, kind = f"{sample.name} {TITLES.get(key, key)}", "bed" if key in BEDS else "bw"
                add(sample.files[key], name, kind, COLOURS.get(key, "29,111,165"))
        if "links_bedpe" in sample.files:
            add(sample.files["links_bedpe"], f"{sample.name} links", "bedpe", COLOURS[SCORES])
    if "dmrs" in run.cohort:
        add(run.cohort["dmrs"], "DMRs", "bed", COLOURS[METH])
    ElementTree.indent(session)
    text = ElementTree.tostring(session, encoding="unicode")
    write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n', path)
