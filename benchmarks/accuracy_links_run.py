"""Prints the accuracy of the links that the commands write, as Markdown tables.

python benchmarks/accuracy_links_run.py [FOLDER]

The bundled model has seen the tested pairs, so its rows check the commands and not the model. The
held-out rows train with `link-train` on four fifths of the chromosomes and link the rest.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from accuracy_links import at_cutoff, estimate, table  # it puts link_models on the path
from link_models import DATA, FACTORS, crispr_screen, k562

import enhound
from enhound.evaluate.metrics import average_precision
from enhound.formats.stored.catalogue import open_model
from enhound.genome.intervals import overlap_pairs
from enhound.genome.places import PLACE
from enhound.links.inputs import CHROMATIN
from enhound.links.landscape import Landscape
from enhound.links.model import DEFAULT_MODEL, choose_scorer
from enhound.links.screen import best_per_pair, screen_features
from enhound.links.training import FOLDS, screen_folds

# Weaker links are most of the rows, and hardly change a figure.
WEAKEST = 0.002


def file(folder, pattern):
    return next((DATA / folder).glob(f"*{pattern}*.gz"))


def reference(assembly):
    return {
        "genome": DATA / assembly / f"{assembly}.chrom.sizes",
        "annotation": file(assembly, "CollapsedGeneBounds"),
    }


def both_marks(assembly):
    folder, *names = {
        "hg19": ("k562", "Dnase", "H3k27acStd"),
        "hg38": ("k562_hg38", "DNase", "H3K27ac"),
    }[assembly]
    marks = zip(("DNase", "H3K27ac"), names, strict=True)
    return reference(assembly) | {"file": [("K562", m, file(folder, name)) for m, name in marks]}


def everything(folder):
    flags, ubiquitous = both_marks("hg19"), folder / "ubiquitous.txt"
    ubiquitous.write_text("\n".join(k562().ubiquitous) + "\n")
    evidence = [("", "tf_binding", file("k562", name)) for name in FACTORS]
    return flags | {
        "file": [*flags["file"], ("K562", "CTCF", file("k562", "Ctcf"))],
        "evidence_file": [*evidence, ("", "loops", file("k562", "looplist"))],
        "expression": file("k562_hg38", "TPM"),
        "ubiquitous_genes": ubiquitous,
    }


def scores_in(path, screen):
    """Each tested pair's best overlapping link, or 0."""
    links = pd.read_table(path, usecols=[*PLACE, "gene", "score"], dtype={"chrom": "category"})
    links = links[links["gene"].isin(screen["gene"])]
    pair, link = overlap_pairs(screen, links)
    same = screen["gene"].to_numpy()[pair] == links["gene"].to_numpy()[link]
    rows = pd.DataFrame({"pair": pair[same]})
    return best_per_pair(rows, links["score"].to_numpy()[link[same]], len(screen))


def in_memory(screen, inputs):
    rows = screen_features(screen, Landscape(inputs))
    scorer = choose_scorer(open_model(DEFAULT_MODEL), inputs.kinds)[1]
    return best_per_pair(rows, scorer.score(rows), len(screen))


def runs(folder):
    for name, assembly, flags, inputs in (
        ("DNase and H3K27ac", "hg19", both_marks("hg19"), k562().only(CHROMATIN)),
        ("Everything", "hg19", everything(folder), k562()),
        ("hg38, other peak callers", "hg38", both_marks("hg38"), None),
    ):
        screen, outdir, scores = crispr_screen(assembly), folder / name.split()[0].strip(","), []
        for least in (None, WEAKEST):
            enhound.run(**flags, outdir=outdir, link_min_score=least, threads=1)
            scores.append(scores_in(outdir / "K562" / "K562.links.tsv", screen))
        default, weak = scores
        gap = ""
        if inputs:
            direct = in_memory(screen, inputs)
            gap = f"{np.abs(direct - weak)[direct >= WEAKEST].max():.1g}"
        alone = f"{average_precision(screen['regulated'], default):.3f}"
        yield name, estimate(screen, weak), gap, alone, *at_cutoff(screen, default > 0)


def held_out(folder):
    """With the calls of `runs`."""
    screens = {assembly: crispr_screen(assembly) for assembly in ("hg19", "hg38")}
    calls = {"hg19": "DNase", "hg38": "hg38"}
    scores = {assembly: np.zeros(len(screen)) for assembly, screen in screens.items()}
    folds = screen_folds(screens["hg19"], FOLDS)
    tested, model, links = (folder / name for name in ("screen.csv", "links.model", "links.tsv"))
    for fold in range(FOLDS):
        screens["hg19"].loc[folds != fold, [*PLACE, "gene", "regulated"]].to_csv(tested)
        enhound.link_train(**both_marks("hg19"), screen=tested, output=model)
        for assembly, screen in screens.items():
            enhound.link_genes(
                **both_marks(assembly),
                regions=folder / calls[assembly] / "K562" / "K562.enhancers.bed",
                link_model=model,
                link_min_score=WEAKEST,
                site_links=links,
            )
            scores[assembly][folds == fold] = scores_in(links, screen)[folds == fold]
    for assembly, screen in screens.items():
        yield assembly, estimate(screen, scores[assembly])


def main(folder=None):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(folder or scratch)
        folder.mkdir(exist_ok=True)
        header = ["Bundled model, through `run`", "Average precision", "Largest gap to the library"]
        table([*header, "Default links only", "Their recall", "Their precision"], runs(folder))
        table(["Held out, trained on hg19", "Average precision"], held_out(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
