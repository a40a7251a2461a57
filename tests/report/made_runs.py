"""Results folders written by hand, to hold just what a test is about."""

import json

import numpy as np
import pandas as pd

from enhound.formats.bigwig.writer import write_bigwig
from enhound.genome.chromosomes import Genome

GENOME = Genome({"chr1": 200_000, "chr2": 50_050})
ODD_NAME = "<b>x</b> $\\a$ 心"


def calls(starts):
    starts = np.array(starts, dtype=int)
    return pd.DataFrame(
        {
            "chrom": pd.Categorical(["chr1"] * len(starts), categories=GENOME.names),
            "start": starts,
            "end": starts + 500,
            "id": [f"chr1:{start}-{start + 500}" for start in starts],
            "score": 600 + starts // 1000,
            "methods": "reptile,gep",
            "tss_distance": 1500,
            "nearest_gene": "<i>Gene</i>",
            **dict.fromkeys(["chromatin", "loops", "categories_available"], 1),
            "activity_score": 2,
        }
    ).assign(categories_available=2)


def step(name, sample="", mark="", warnings=(), **facts):
    return {"step": name, "sample": sample, "mark": mark, "facts": facts, "warnings": warnings}


def check(name, sample, verdict="pass", value=0.9, message="Fine."):
    found = {"verdict": verdict, "value": value, "expected": [0.25, None], "message": message}
    return {"check": name, "sample": sample, "files": [], **found}


def write_run(folder, starts, steps=(), options=None, checks=(), left_out=()):
    """A run with these calls in each sample; None makes a sample a mere reference."""
    folder.mkdir(exist_ok=True)
    ramp = np.linspace(0, 1, 2000)
    write_bigwig(folder / "track.bw", GENOME, 100, [("chr1", ramp)])
    (folder / "peaks.bed").write_text("chr1\t100\t900\n")
    samples = {}
    for number, (name, own) in enumerate(starts.items()):
        files = {"H3K27ac": "track.bw", "Meth": "track.bw", "DNase peaks": "peaks.bed"}
        if own is not None:
            calls(own).to_csv(folder / f"{number}.tsv", sep="\t", index=False)
            files |= {"enhancers": f"{number}.tsv", "enhancers_bed": f"{number}.bed"}
        samples[name] = {"methods": [] if own is None else ["REPTILE", "GEP"], "files": files}
    record = {
        "version": "1.2.3",
        "libraries": {"numpy": "2.0"},
        "options": options or {},
        "genome": GENOME.sizes,
        "inputs": [{"file": "<u>.bam", "sample": "a", "mark": "x", "kind": "reads", "sha256": "0"}],
        "skipped": ["No DMRs, as <em>one</em> sample has methylation."],
        "samples": samples,
        "cohort": {},
        "models": {name: {"REPTILE": "forest-1", "GEP": "peaks-2"} for name in starts},
        "steps": steps,
    }
    if checks:  # which only the second format has
        for name, sample in samples.items():
            sample |= {
                "tracks": ["H3K27ac", "Meth"],
                "left_out": ["It broke."] * (name in left_out),
            }
        record |= {"format": 2, "checks": checks, "warnings": [], "results": []}
        record["steps"] = [each | {"options": {}} for each in steps]
    (folder / "run.json").write_text(json.dumps(record))
    return folder / "run.json"
