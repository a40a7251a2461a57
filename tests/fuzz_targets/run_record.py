import json

from enhound.formats.results.run_record import read_run


def seeds(folder):
    record = {
        "version": "1",
        "libraries": {"numpy": "2"},
        "options": {"fdr": 0.01, "reference": ["b"]},
        "genome": {"chr1": 1050},
        "inputs": [{"file": "a.bam", "sample": "a", "mark": "x", "kind": "reads", "sha256": "0"}],
        "skipped": ["No DMRs."],
        "samples": {"a": {"methods": ["GEP"], "files": {"enhancers": "a.tsv", "Meth": "a.bw"}}},
        "cohort": {"dmrs": "dmrs.bed"},
        "models": {"a": {"GEP": "gep-core"}},
        "steps": [{"step": "s", "sample": "a", "mark": "", "facts": {"n": 1}, "warnings": ["w"]}],
    }
    (folder / "run.json").write_text(json.dumps(record))
    return [folder / "run.json"]


def read(path):
    for sample in read_run(path).samples:
        assert set(sample.tracks) <= set(sample.files)
