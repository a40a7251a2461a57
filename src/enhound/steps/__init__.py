"""Each step as one function from files to files. Its signature is its command line."""

import importlib
from collections.abc import Callable
from typing import Any

# Kept apart from the steps so that listing them imports none.
SUMMARIES = {
    "Tracks and DMRs": {
        "wgbs-count": "Parse methylation calls once, into compact counts.",
        "wgbs-bin": "Methylation calls to a bigWig of levels.",
        "chip-count": "Count reads in bins once, for a shared control.",
        "chip-fold-change": "ChIP and control reads to a bigWig of log2 fold change.",
        "call-dmrs": "Find differentially methylated regions.",
    },
    "REPTILE, from signal": {
        "reptile-training-set": "Label regions from EP300 peaks and an annotation.",
        "reptile-features": "Tabulate each mark's signal in regions.",
        "reptile-train": "Fit a model to labelled regions.",
        "reptile-score": "Score given regions.",
        "reptile-references": "Sum a cohort's tracks once, for all its samples.",
        "reptile-predict": "Call enhancers across the genome.",
    },
    "GEP, from peaks": {
        "gep-training-set": "Tabulate known enhancers and matched negatives.",
        "gep-train": "Fit a model to a training table.",
        "gep-preselect": "Choose acetylated windows outside promoters.",
        "gep-predict": "Score windows or given regions.",
        "gep-shrink": "Shrink and cluster positive windows into enhancers.",
    },
    "The answer": {
        "combine": "Merge both methods' calls into one list.",
        "activity-score": "Add independent evidence and target genes.",
        "consensus": "Compare enhancers across samples.",
        "record-run": "Write run.json from a pipeline's plan and notes.",
        "report": "Write the HTML report.",
    },
    "Analysis": {
        "evaluate": "Judge any tool's scores or calls.",
        "evaluate-model": "Cross-validate a model's recipe.",
        "master-list": "Join replicate DHS peaks into one list.",
        "enrich": "Test calls for variants, motifs, overlaps and expression.",
        "models": "List the bundled models.",
        "simulate": "Write a simulated cohort with planted enhancers.",
    },
}
STEPS = [name for section in SUMMARIES.values() for name in section]


def load(name: str, package: str = __name__) -> Callable[..., Any]:
    """The function behind a command: `wgbs-bin` is `wgbs_bin` in the module of that name."""
    identifier = name.replace("-", "_")
    return getattr(importlib.import_module(f"{package}.{identifier}"), identifier)
