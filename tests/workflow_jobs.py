"""Play the Nextflow pipeline without its engine: each module's command, in a folder of its own.

    python tests/workflow_jobs.py SCRATCH [PREFIX ...]

runs the test cohort that way. PREFIX goes before each command, with {step} and {folder} filled in,
which is how the containers are tested.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TEST_PROFILE = {
    name: str(ROOT / path)
    for name, path in re.findall(
        r'(\w+) += "\${projectDir}/(.*)"', (ROOT / "conf/test.config").read_text()
    )
}


def module_command(step, arguments="", staged=()):
    """The words of a module's script, as Nextflow would fill them in."""
    module = (ROOT / "modules" / f"{step.replace('-', '_')}.nf").read_text()
    script = re.search(r'script:\s+"""\s+(.*?)\s+"""', module, re.DOTALL)[1]
    script = script.replace("${task.cpus}", "1").replace("${task.ext.args ?: ''}", "")
    script = re.sub(r"\${(\w+) \? '([^']*)' : ''}", lambda m: m[2] * (m[1] in staged), script)
    script = script.replace("findings/*", " ".join(n for n in staged if n.startswith("findings/")))
    return shlex.split(script.replace("${job.arguments}", arguments))


def play(params, scratch, execute):
    """Run every job with `execute(step, words, folder)`, and give the published files by name."""

    def task(step, files, arguments=""):
        folder = Path(tempfile.mkdtemp(prefix=f"{step}-", dir=scratch))
        for name, source in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            if isinstance(source, str):
                (folder / name).write_text(source)
            elif source.is_file():
                shutil.copy(source, folder / name)
        execute(step, module_command(step, arguments, files), folder)
        return folder

    sheets = {"samplesheet": params["input"], "evidence": params.get("evidence")}
    staged = {name: Path(path) for name, path in sheets.items() if path}
    launch = json.dumps({"params": params, "folder": str(scratch)})
    listing = task("list-files", {"launch.json": launch, **staged}) / "listing.json"
    findings = {
        f"findings/{number}": task(
            "inspect-file", {"in/1": Path(job["location"])}, job["arguments"]
        )
        / "findings.json"
        for number, job in enumerate(json.loads(listing.read_text())["files"])
    }
    planned = task("plan-jobs", {"listing.json": listing, **findings}) / "jobs.json"
    plan = json.loads(planned.read_text())
    files = {location: Path(location) for location in plan["sources"]} | plan["texts"]
    published = {}
    for job in plan["jobs"]:
        inputs = {f"in/{number}": files[name] for number, name in enumerate(job["inputs"], 1)}
        folder = task(job["step"], inputs, job["arguments"])
        files |= {name: folder / path for path, name in job["outputs"].items()}
        published |= {name: folder / path for path, name in job["published"].items()}
    return published


if __name__ == "__main__":

    def with_prefix(step, words, folder):
        prefix = [word.format(step=step, folder=folder) for word in sys.argv[2:]]
        subprocess.run([*prefix, *words], cwd=folder, check=True)

    for name, path in play(TEST_PROFILE, Path(sys.argv[1]).resolve(), with_prefix).items():
        print(name, path, sep="\t")
