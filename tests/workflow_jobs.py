"""Play the Nextflow pipeline without its engine: each module's command, in a folder of its own."""

import hashlib
import json
import re
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TEST_PROFILE = {
    name: str(ROOT / path)
    for name, path in re.findall(
        r'(\w+) += "\${projectDir}/(.*)"', (ROOT / "conf/test.config").read_text()
    )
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
        if name.endswith((".bed", ".tsv", ".bw"))
    }


def files_in(folder):
    return {str(p.relative_to(folder)): p for p in folder.rglob("*") if ".enhound" not in p.parts}


def flags(params):
    return [word for name in params for word in (f"--{name.replace('_', '-')}", params[name])]


def module_command(step, arguments="", staged=()):
    """The words of a module's script, as Nextflow would fill them in."""
    module = (ROOT / "modules" / f"{step.replace('-', '_')}.nf").read_text()
    script = re.search(r'script:\s+"""\s+(.*?)\s+"""', module, re.DOTALL)[1]
    script = script.replace("${task.cpus}", "1").replace("${task.ext.args ?: ''}", "")
    script = re.sub(r"\${(\w+) \? '([^']*)' : ''}", lambda m: m[2] * (m[1] in staged), script)
    script = script.replace("findings/*", " ".join(n for n in staged if n.startswith("findings/")))
    return shlex.split(script.replace("${job.arguments}", arguments))


def play(params, scratch, execute, workers=1):
    """Run every job with `execute(step, words, folder)`, and give the published files by name.

    A job that an earlier call did in the same scratch folder is not repeated.
    """

    def task(step, files, arguments=""):
        digest = hashlib.sha256(repr((files, arguments)).encode()).hexdigest()
        folder = scratch / f"{step}-{digest[:12]}"
        if folder.exists():
            return folder
        folder.mkdir()
        for name, source in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            if isinstance(source, str):
                (folder / name).write_text(source)
            elif source.is_file():
                shutil.copyfile(source, folder / name)
        execute(step, module_command(step, arguments, files), folder)
        return folder

    def inspect(job):
        staged = {"in/1": Path(job["location"])}
        return task("inspect-file", staged, job["arguments"]) / "findings.json"

    def perform(job):
        inputs = {f"in/{number}": find(name) for number, name in enumerate(job["inputs"], 1)}
        return task(job["step"], inputs, job["arguments"])

    def find(name):
        if name in promised:
            folder, path = promised[name]
            return folder.result() / path
        return plan["texts"].get(name, Path(name))

    sheets = {"samplesheet": params["input"], "evidence": params.get("evidence")}
    staged = {name: Path(path) for name, path in sheets.items() if path}
    launch = json.dumps({"params": params, "folder": str(scratch)})
    listing = task("list-files", {"launch.json": launch, **staged}) / "listing.json"
    with ThreadPoolExecutor(workers) as pool:
        inspected = pool.map(inspect, json.loads(listing.read_text())["files"])
        findings = {f"findings/{number}": path for number, path in enumerate(inspected)}
        planned = task("plan-jobs", {"listing.json": listing, **findings}) / "jobs.json"
        plan, promised = json.loads(planned.read_text()), {}
        for job in plan["jobs"]:
            folder = pool.submit(perform, job)
            promised |= {name: (folder, path) for path, name in job["outputs"].items()}
    return {name: find(name) for job in plan["jobs"] for name in job["published"].values()}
