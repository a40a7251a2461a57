"""Run after a job's command, to show its results as a reader of a history wants them.

    results.py list FOLDER BUILD    Tell Galaxy which collection each file of a run is in. A track
                                    hub's dataset and its folder of extra files may follow
    results.py rank TABLE           Put a table of changes in order of evidence

Any Python of the job runs this, so it imports nothing but the standard library.
"""

import json
import re
import shutil
import sys
from pathlib import Path

DESCRIPTION = Path("galaxy.json")
LONGEST_NAME = 220  # of the 255 characters that Galaxy has for an element and its output
DATATYPES = {
    ".bed": "bed",
    ".narrowPeak": "bed",
    ".bedpe": "tabular",
    ".tsv": "tabular",
    ".bw": "bigwig",
    ".model": "npz",
    ".npz": "npz",
    ".pdf": "pdf",
    ".png": "png",
    ".svg": "svg",
    ".txt": "txt",
}
# A file goes to the first output that matches. The groups are its element's identifiers.
OUTPUTS = [
    ("enhancers", r"([^/]+)/\1\.enhancers\.bed"),
    ("tables", r"([^/]+)/\1\.enhancers\.tsv"),
    ("gene_links", r"([^/]+)/\1\.links\.tsv"),
    ("tracks", r"([^/]+)/tracks/\1\.([^/]+)\.bw"),
    ("peaks", r"([^/]+)/peaks/\1\.([^/]+)\.narrowPeak"),
    ("changes", r"changes/([^/]+)\.(?:tsv|bed)"),
    ("figures", r"figures/([^/]+\.(?:pdf|svg))"),
    ("plots", r"figures/([^/]+)\.png"),
    ("summaries", r"figures/([^/]+)\.(?:tsv|txt)"),
    ("others", r"[^/]+/([^/]+\.regions\.(?:reptile|gep))\.tsv"),
    ("others", r"(?:[^/]+/)?([^/]+?)(?:\.bed)?"),
]
FIRST = [
    *("dmrs", "enrichment.tsv", "factors.tsv", "factors.svg"),
    *("variants.tsv", "credible_sets.tsv", "traits.tsv", "consensus.tsv", "consensus"),
]


def rank(table: Path) -> None:
    """Without replicates there are no p-values, and the largest changes come first."""
    header, *rows = table.read_bytes().splitlines(keepends=True)
    columns = header.decode().rstrip().split("\t")
    pvalue = columns.index("pvalue")
    size = columns.index("difference" if "difference" in columns else "log2_fold_change")

    def evidence(row: bytes) -> tuple[float, float]:
        cells = row.split(b"\t")
        return _number(cells[pvalue], 2), -abs(_number(cells[size], 0))

    table.write_bytes(b"".join([header, *sorted(rows, key=evidence)]))


def _number(cell: bytes, if_missing: float) -> float:
    return if_missing if cell.strip() in (b"", b"NA") else float(cell)


def comparisons(record: dict) -> dict[str, dict]:
    """What each test found, by the name that its files start with."""
    names = [key.removesuffix(" changes") for key in record["cohort"] if key.endswith(" changes")]
    tests = [step["facts"] for step in record["steps"] if step["step"] == "compare"]
    return {name: tests[number] for number, name in enumerate(names)}


def titles(name: str, found: dict) -> dict[str, str]:
    """A test's files in the order to read them, each with a name that says which way it goes."""
    if found.get("b"):
        up, down = (f" (higher in {found[side]})" for side in "ba")
        signed = f" (positive = higher in {found['b']})"
    else:
        up, down, signed = f" (rising with {found['test']})", f" (falling with {found['test']})", ""
    notes = {"": signed, ".gained": up, ".lost": down, ".patterns": "", ".genes": signed}
    notes |= {".rna": signed, ".super_enhancers": signed, ".libraries": ""}
    return {
        name + part: name + part + (note if len(name + part + note) <= LONGEST_NAME else "")
        for part, note in notes.items()
    }


def elements(folder: Path, named: dict[str, str], build: str) -> dict[str, list[dict]]:
    """The cohort's files come before each sample's, and those in `named` in its order."""
    places = {name: place for place, name in enumerate([*named, *FIRST])}
    found = []
    for file in folder.rglob("*"):
        path = file.relative_to(folder).as_posix()
        if path.startswith(".") or file.suffix not in DATATYPES or not file.is_file():
            continue
        matches = ((output, re.fullmatch(pattern, path)) for output, pattern in OUTPUTS)
        output, names = next((output, match.groups()) for output, match in matches if match)
        is_by_sample = output in ("enhancers", "tables", "gene_links", "tracks", "peaks")
        place = len(places) if is_by_sample else places.get(names[0], len(places))
        if output == "changes":
            names = (named.get(names[0], names[0]),)
        element = {f"identifier_{level}": name for level, name in enumerate(names)}
        element |= {"name": file.stem if is_by_sample else names[0], "filename": str(file)}
        element |= {"ext": DATATYPES[file.suffix], "dbkey": build}
        found.append(((place, path.count("/"), path), output, element))
    listed: dict[str, list[dict]] = {}
    for _, output, element in sorted(found, key=lambda each: each[0]):
        listed.setdefault(output, []).append(element)
    return listed


def left_out(record: dict) -> list[dict]:
    """An element with an error becomes a red dataset, while the job's other results stay green."""
    return [
        {"name": f"{name} was left out", "error_message": " ".join(sample["left_out"])}
        for name, sample in record["samples"].items()
        if sample.get("left_out")
    ]


def move_hub(hub: Path, dataset: str, extra_files: str) -> None:
    """Galaxy's link to UCSC looks for myHub/hub.txt."""
    shutil.copyfile(hub / "hub.html", dataset)
    Path(extra_files).mkdir(parents=True, exist_ok=True)
    shutil.move(hub, Path(extra_files) / "myHub")


def describe(folder: Path, build: str, *hub: str) -> None:
    if hub:
        move_hub(folder / "hub", *hub)
    record = json.loads((folder / "run.json").read_bytes())
    named = {}
    for name, found in comparisons(record).items():
        rank(folder / record["cohort"][f"{name} changes"])
        named |= titles(name, found)
    description = json.loads(DESCRIPTION.read_bytes()) if DESCRIPTION.exists() else {}
    for output, listed in elements(folder, named, build).items():
        description[output] = {"datasets": listed}
    if lost := left_out(record):
        description["__unnamed_outputs"] = [{"destination": {"type": "hdas"}, "elements": lost}]
    DESCRIPTION.write_text(json.dumps(description))


if __name__ == "__main__":
    task, path, *more = sys.argv[1:]
    {"list": describe, "rank": rank}[task](Path(path), *more)
