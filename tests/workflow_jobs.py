"""Play the Nextflow pipeline without its engine: each module's command, in a folder of its own."""

import hashlib
import json
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TEST_PROFILE = {
    name: value.replace("${projectDir}", str(ROOT))
    for name, value in re.findall(r'(\w+) += "(.*)"', (ROOT / "conf/test.config").read_text())
}
TRAINING = {
    "ep300_peaks": str(ROOT / "test_data/heart/heart_P300.narrowPeak"),
    "known_enhancers": str(ROOT / "test_data/truth/heart.enhancers.bed"),
    "regions": str(ROOT / "test_data/truth/promoters.bed"),
    "training_sample": "heart",
    "reptile_trees": "20",
}


def calls(files):
    return {
        name: path.read_bytes()
        for name, path in files.items()
        if name.endswith((".bed", ".tsv", ".bw", ".pdf", ".svg", ".npz"))
    }


def files_in(folder):
    return {str(p.relative_to(folder)): p for p in folder.rglob("*") if ".enhound" not in p.parts}


def flags(params):
    """As `enhound run` takes them."""
    words = []
    for name, value in params.items():
        values = value.split("=", 1) if name == "rna_changes" else [value]
        words += [f"--{name.replace('_', '-')}", *([] if value is True else values)]
    return words


def module_call(step, meta, inputs):
    """A module's words as Nextflow would fill them in, the files to stage, and its outputs."""
    module = (ROOT / "modules" / step.replace("-", "_") / "main.nf").read_text()
    declared = re.search(r"input:\s+tuple val\(meta\), (.*)", module)[1]
    elements = re.findall(r"(?:val|path)\((\w+)(?:, stageAs: '(\w+)/)?", declared)
    values, staged = {}, {}
    for (name, folder), value in zip(elements, inputs, strict=True):
        if folder:
            files = {f"{folder}/{number}/{file.name}": file for number, file in enumerate(value, 1)}
            staged, value = staged | files, list(files)
        values[name] = value if isinstance(value, list) else [value]
    script, words = module.split("script:")[1].split("stub:")[0], ["enhound", step]
    for flag, name in re.findall(r"given\((?:null|'(.*)'), (\w+)\)", script):
        words += [word for value in values[name] for word in (flag, str(value)) if word]
    for name, files, rows in re.findall(r"sheet\('(\w+)', (\w+), (\w+)", script):
        table = [{"file": f} | row for f, row in zip(values[files], values[rows], strict=True)]
        if table:
            columns = list(dict.fromkeys(column for row in table for column in row))
            lines = [columns, *([str(row.get(c, "")) for c in columns] for row in table)]
            staged[f"{name}.tsv"] = "".join("\t".join(cells) + "\n" for cells in lines)
            words += [f"--{name}", f"{name}.tsv"]
    for name, suffix in re.findall(r"(\w+): '(.*?)'", re.search(r"wanted\(.*", script)[0]):
        if name in meta.get("outputs", [name]):
            words += [f"--{name.replace('_', '-')}", f"{meta['id']}.{suffix}"]
    words += ["--threads", "1"] * ("--threads" in script) + shlex.split(meta.get("options", ""))
    emitted = re.findall(r'path\("\${prefix}\.(.*?)/?\*?".*emit: (\w+)', module)
    return words, staged, {name: f"{meta['id']}.{suffix}" for suffix, name in emitted}


class Player:
    """Runs jobs with `execute(step, words, folder)`. One done in this scratch folder is kept."""

    def __init__(self, scratch, execute):
        self.scratch, self.execute = scratch, execute

    def folder_of(self, step, words, staged):
        folder = self.scratch / f"{step}-{digest(repr((staged, words)))}"
        if not folder.exists():
            for name, source in staged.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                content = source.encode() if isinstance(source, str) else source.read_bytes()
                (folder / name).write_bytes(content)
            self.execute(step, words, folder)
        return folder

    def task(self, step, meta, *inputs):
        words, staged, emitted = module_call(step, meta, inputs)
        folder = self.folder_of(step, words, staged)
        return {name: folder / file for name, file in emitted.items()}

    def shared_task(self, job, files):
        staged = {f"in/{number}/{file.name}": file for number, file in enumerate(files, 1)}
        words = ["enhound", "run-jobs", *staged, "--jobs", "jobs.json", "--outdir", "made"]
        staged["jobs.json"] = json.dumps(job["shared"])
        folder = self.folder_of("run-jobs", [*words, "--threads", "1"], staged)
        return {name: folder / "made" / name for name in job["meta"]["products"]}

    def text_file(self, text):
        (path := self.scratch / digest(text)).write_text(text)
        return path

    def inspect(self, batch):
        copies = [Path(file["location"]) for file in batch["files"]]
        listed = self.text_file(json.dumps(batch["files"]))
        return self.task("inspect-file", {"id": batch["id"]}, copies, [listed])["output"]

    def plan(self, params, share_tasks=False, each=map):
        """The listing, and the plan made from it."""
        launched = {"params": params, "folder": str(self.scratch), "share_tasks": share_tasks}
        launch = self.text_file(json.dumps(launched))
        sheets = ([Path(params[name])] if name in params else [] for name in ("input", "evidence"))
        record = [Path(params["resources"], "resources.json")] if "resources" in params else []
        listing = self.task("list-files", {"id": "sheets"}, [launch], *sheets, record)["output"]
        inspected = list(each(self.inspect, json.loads(listing.read_text())["batches"]))
        planned = self.task("plan-jobs", {"id": "cohort"}, inspected, [listing], *[[]] * 4)
        return json.loads(listing.read_text()), json.loads(planned["output"].read_text())


def play(params, scratch, execute, workers=1, share_tasks=False):
    """Run every job, and give the published files by name."""
    player = Player(scratch, execute)

    def perform(job):
        inputs = (
            each.get("value", list(map(find, each.get("files", [])))) for each in job["inputs"]
        )
        if "shared" in job:
            return player.shared_task(job, *inputs)
        return player.task(job["step"], job["meta"], *inputs)

    def find(name):
        if name in promised:
            made, output = promised[name]
            return made.result()[output]
        return texts.get(name, Path(name))

    with ThreadPoolExecutor(workers) as pool:
        (_, plan), promised = player.plan(params, share_tasks, pool.map), {}
        texts = {name: player.text_file(text) for name, text in plan["texts"].items()}
        for job in plan["jobs"]:
            made = pool.submit(perform, job)
            promised |= {name: (made, output) for output, name in job["meta"]["products"].items()}
    results = {name: find(name) for name in plan["results"]}
    inside = ((name, file) for name, path in results.items() for file in path.glob("*"))
    return results | {f"{name}/{file.name}": file for name, file in inside}


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]
