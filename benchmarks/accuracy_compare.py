"""compare on real designs, beside DESeq2 and edgeR, and on counts with those data's dispersions."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from harness import REAL_DATA

from enhound.compare.design import Design, Question

sys.path.append(str(Path(__file__).parents[1] / "tests/compare"))
from simulated_counts import CASES, changes_of, draw, moment_trend

TESTS = [
    ("brain", "any", Question(test="condition")),
    ("cortex", "paired", Question(test="condition", formula="~ donor + condition")),
    ("cortex", "interaction", Question(test="donor:condition", formula="~ donor * condition")),
    ("tcseq", "any", Question(test="condition")),
    ("tcseq", "linear", Question(test="hours", formula="~ hours")),
]
REGIONS, RUNS = 10_000, 5


def real(name):
    folder = REAL_DATA / "designs" / name
    sheet = pd.read_table(folder / "design.tsv", dtype=str)
    return pd.read_table(folder / "counts.tsv.gz")[sheet["sample"]], sheet


def agreement():
    for name, test, question in TESTS:
        counts, sheet = real(name)
        peers = pd.read_table(REAL_DATA / "designs" / name / "peers.tsv.gz")
        ours = changes_of(counts.T, Design.of(sheet, question))["fdr"] <= 0.05
        deseq2, edger = (peers[f"{test}_{each}"] <= 0.05 for each in ("DESeq2_padj", "edgeR_FDR"))
        pairs = {"DESeq2": (ours, deseq2), "edgeR": (ours, edger), "each other": (deseq2, edger)}
        shared = {peer: (a & b).sum() / (a | b).sum() for peer, (a, b) in pairs.items()}
        yield {"data": name, "test": test, "changes": ours.sum()} | shared


def error_rates(rng):
    trends = {}
    for name in "brain", "cortex", "tcseq":
        counts, sheet = real(name)
        trends[name] = moment_trend(counts, sheet["condition"] + sheet.get("donor", ""))
    for title, case in CASES.items():
        model, row, found, alarms = Design.of(case.sheet, case.question), {"design": title}, [], 0
        for name, (depths, trend) in trends.items():
            false = []
            for _ in range(RUNS):
                some = rng.integers(len(depths), size=REGIONS)
                like = depths[some], trend[some] * rng.lognormal(-0.32, 0.8, REGIONS)
                counts, truth = draw(rng, *like, case)
                called = (changes_of(counts, model)["fdr"] <= 0.05).to_numpy()
                false.append((truth[called] == 0).sum() / max(called.sum(), 1))
                found.append(called[truth != 0].mean())
                alarms += (changes_of(draw(rng, *like, case, 0)[0], model)["fdr"] <= 0.05).any()
            row[f"false, {name}"] = np.mean(false)
        yield row | {"found": np.mean(found), f"of {3 * RUNS} null runs, any call": alarms}


if __name__ == "__main__":
    for rows in agreement(), error_rates(np.random.default_rng(0)):
        print(pd.DataFrame(rows).round(3).to_string(index=False), end="\n\n")
