"""Run every image's step on the test cohort: no network, a read-only root and an unknown user.

The calls must be those of `enhound run`, and no task may compile a kernel.
It needs only the standard library, and `make containers` calls it.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from workflow_jobs import ROOT, TEST_PROFILE, TRAINING, calls, files_in, flags, play

DATA = ROOT / "test_data"
# With no umask, the caller can remove what the container's user wrote.
SHELL = 'umask 0; ps > /dev/null && hash enhound && TIMEFORMAT="%U %S" && time "$@"'
TO_CRAM = """import pysam
pysam.view("-C", "--output-fmt-option=no_ref", "-oreads", "heart_control.bam", catch_stdout=False)
"""
# The steps and inputs that a pipeline run leaves out. Each chain reads what it wrote before.
CHAINS = [
    [
        "gep-preselect --input sheet --sample heart --annotation genes.gtf --genome genome.sizes "
        "--output windows",
        "gep-predict --input sheet --sample heart --annotation genes.gtf --genome genome.sizes "
        "--regions windows --output scores",
        "gep-shrink --input sheet --sample heart --genome genome.sizes --scores scores "
        "--output calls",
        "evaluate --calls calls --annotation genes.gtf --dhs heart_DNase.narrowPeak "
        "--output evaluation",
        "compare --counts region_counts --design design --contrast B:A --output changes",
        "link-train --screen screen --file heart DNase heart_DNase.narrowPeak "
        "--annotation genes.gtf --genome genome.sizes --output link_model",
        "wgbs-bin heart_Meth.bismark.cov.gz --genome genome.sizes --output levels",
        "convert-track levels --output converted",
        "link-variants --variants gwas.tsv --enhancers heart.enhancers.bed --sample heart "
        "--genome genome.sizes --output variants",
        "master-list heart_DNase.narrowPeak heart_P300.narrowPeak --output master",
        "enrich-rna --rna-changes rna.heart_vs_brain.tsv --contrast B:A --sites changes "
        "--annotation genes.gtf --genome genome.sizes --output rna",
        "inspect-file reads --batch batch --output inspection",
    ],
    [
        "gep-training-set --input sheet --sample heart --annotation genes.gtf "
        "--genome genome.sizes --positives heart.enhancers.bed --output table",
        "evaluate-model --table table --folds 2 --gep-trees 20 --output folds",
        "enrich --regions heart.enhancers.bed --genome genome.fa.gz --motifs motifs.jaspar "
        "--gwas gwas.tsv --output enrichment",
        "count-regions --regions heart.enhancers.bed --file heart H3K27ac reads --mark H3K27ac "
        "--genome genome.fa.gz --output counted",
        "collect-fragments reads --genome genome.fa.gz --output fragments",
        "call-peaks --reads heart_H3K27ac.bam --control reads --mark H3K27ac "
        "--genome genome.fa.gz --output peaks",
        "chip-count reads --genome genome.fa.gz --output counts",
        "chip-fold-change --chip heart_H3K27ac.bam --control reads --genome genome.fa.gz "
        "--output track",
    ],
]


class Images:
    def __init__(self, engine, registry, version):
        self.engine, self.registry, self.version = engine, registry, version
        self.seconds = {}  # the CPU time of each image's tasks

    def run(self, step, words, folder, *options):
        """A command in the step's image, which sees only the folder."""
        software = "enhound" if step in ("enhound", "run-jobs") else f"enhound-{step}"
        folder.chmod(0o777)
        command = [self.engine, "run", "--rm", "--pull=never", "--network=none", "--read-only"]
        command += ["--read-only-tmpfs=false"] if "podman" in self.engine else []
        command += ["--user=54321:54321", f"--volume={folder}:{folder}:z", f"--workdir={folder}"]
        command += ["--env=NUMBA_DUMP_IR=1", *options, f"{self.registry}/{software}:{self.version}"]
        command += ["bash", "-c", SHELL, "bash", *words]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{software} failed: {' '.join(words)}\n{done.stderr}")
        if "IR DUMP" in done.stdout:
            sys.exit(f"{software} compiled a kernel; extend precompile.py.\n{done.stdout[:200]}")
        self.seconds.setdefault(step, []).append(sum(map(float, done.stderr.split()[-2:])))

    def run_task(self, step, words, folder):
        """As its process does: a step by its script."""
        script = [step.replace("-", "_") + ".py", *words[2:]]
        self.run(step, words if step == "run-jobs" else script, folder)

    def require_writing_as_its_own_user(self, folder):
        """Kubernetes and Google Batch name no user, and their work folder is root's."""
        folder.mkdir(mode=0o755)
        command = [self.engine, "run", "--rm", "--pull=never", "--network=none"]
        command += [f"--volume={folder}:/work:z", f"{self.registry}/enhound:{self.version}"]
        if subprocess.run([*command, "touch", "/work/made"]).returncode:
            sys.exit("An image's own user cannot write to a work folder.")


def small_cohort(folder):
    """The test profile and a copy of its files, with all of one sample and a little of the rest."""
    shutil.copytree(DATA, folder)
    for name in ("samplesheet.csv", "evidence.csv"):
        header, *rows = (folder / name).read_text().splitlines(keepends=True)
        wanted = ("heart", "Meth", "H3K27ac.bam", "motifs")
        kept = [row for row in rows if any(word in row for word in wanted)]
        (folder / name).write_text(header + "".join(kept))
    return [
        {name: value.replace(str(DATA), str(folder)) for name, value in params.items()}
        for params in (TEST_PROFILE, TEST_PROFILE | TRAINING)
    ]


def run_chains(images, folder):
    folder.mkdir()
    for path in [*DATA.glob("*.*"), *DATA.glob("heart/*"), DATA / "truth/heart.enhancers.bed"]:
        shutil.copyfile(path, folder / path.name)
    header, *rows = (DATA / "samplesheet.csv").read_text().replace("heart/", "").splitlines()
    own = [row for row in rows if row.startswith("heart")]
    (folder / "sheet").write_text("\n".join([header, *own]))
    (folder / "batch").write_text('[{"role": "control", "location": "reads"}]')
    (folder / "design").write_text("sample,condition\na,A\nb,A\nc,B\nd,B\n")
    counts = (f"chr1,{n},{n + 1},{n},{n + 5},{3 * n},{2 * n}\n" for n in range(1, 80))
    (folder / "region_counts").write_text("chrom,start,end,a,b,c,d\n" + "".join(counts))
    sites = [
        row.split()[:3] for row in (folder / "heart_DNase.narrowPeak").read_text().splitlines()
    ]
    pairs = (f"{','.join(site)},Sim{gene},{gene % 2}\n" for site in sites for gene in range(1, 5))
    (folder / "screen").write_text("chrom,start,end,gene,regulated\n" + "".join(pairs))
    images.run("chip-count", ["python", "-c", TO_CRAM], folder)

    def run(chain):
        for step, *words in map(str.split, chain):
            images.run_task(step, ["enhound", step, *words], folder)

    with ThreadPoolExecutor() as pool:
        list(pool.map(run, CHAINS))


def require_same(published, results, unless=()):
    ours, theirs = calls(published), calls(files_in(results))
    names = [name for name in ours | theirs if not name.endswith(unless)]
    differing = [name for name in names if ours.get(name) != theirs.get(name)]
    if differing or "heart/heart.enhancers.bed" not in ours:
        sys.exit(f"The steps' images and `enhound run` ({results.name}) differ: {differing}")


def main(images, scratch, host):
    images.require_writing_as_its_own_user(scratch / "work")
    inputs = scratch / "inputs"
    predicting, training = small_cohort(inputs)
    predicting |= {"hub": True, "hub_genome": "sim1"}
    # The oldest processor's code must be in the image too, and give the same calls.
    oldest = ["--env=NUMBA_CPU_NAME=x86-64-v2"] if platform.machine() == "x86_64" else []
    with ThreadPoolExecutor() as pool:
        run = ["enhound", "run", *flags(training), "--outdir", "whole-image"]
        others = [
            pool.submit(images.run, "enhound", run, inputs, *oldest),
            pool.submit(run_chains, images, scratch / "chains"),
        ]
        predicted = play(predicting, scratch, images.run_task, os.cpu_count(), share_tasks=True)
        trained = play(training, scratch, images.run_task, os.cpu_count())
    for other in others:
        other.result()
    require_same(trained, inputs / "whole-image")
    for figure in ("locus", "heatmap"):
        drawing = ["--results", "whole-image", "--figure", figure, "--output", f"{figure}.pdf"]
        images.run_task("plot", ["enhound", "plot", *drawing], inputs)
    if host:
        run = [host, "run", *flags(predicting), "--outdir", scratch / "host", "--quiet"]
        subprocess.run(run, check=True)
        # The host's Pillow is not pinned, and each release compresses pictures in its own way.
        require_same(predicted, scratch / "host", unless=(".pdf", ".svg"))

    scripts = {path.stem.replace("_", "-") for path in ROOT.glob("bin/*.py")}
    if missed := scripts - set(images.seconds):
        sys.exit(f"Nothing ran in the images of {', '.join(missed)}.")
    print(f"{'image':22}tasks  most CPU seconds")
    for step, seconds in sorted(images.seconds.items()):
        print(f"{step:22}{len(seconds):5}  {max(seconds):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("engine", "registry", "version"):
        parser.add_argument(name)
    parser.add_argument("--host", help="an enhound command outside the images, to compare with too")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(Images(given.engine, given.registry, given.version), Path(folder), given.host)
