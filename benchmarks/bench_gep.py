"""GEP's scan of K562 against the same steps in bedtools and scikit-learn."""

import pickle
import shlex
import subprocess
import sys

import pandas as pd
from harness import REAL_DATA, Comparison, available, enhound, measure
from sklearn.ensemble import RandomForestClassifier

K562 = REAL_DATA / "k562"
SIZES = REAL_DATA / "hg19" / "hg19.chrom.sizes"
TSS = REAL_DATA / "hg19" / "gencode.v19.coding_tss.tsv.gz"
MARKS = ["Dnase", "H3k27ac", "H3k27me3", "H3k36me3", "H3k4me1", "H3k4me3", "P300"]
PREDICT = """
import pickle, pandas
table = pandas.read_csv("features.tsv", sep="\\t", header=None)
forest = pickle.load(open("forest.pickle", "rb"))
table["score"] = forest.predict_proba(table.iloc[:, 3:].to_numpy())[:, 1]
table.loc[table["score"] > 0.5, [0, 1, 2, "score"]].to_csv(
    "positive.bed", sep="\\t", header=False, index=False)
"""
PEER = r"""
set -e; export LC_ALL=C
sorted() { sort -k1,1 -k2,2n; }
gzip -dc "$TSS" | awk -v OFS='\t' 'NR > 1 {print $1, $2 - 1, $2, ".", 0, $3}' | sorted > tss.bed
bedtools slop -i tss.bed -g "$SIZES" -s -l 1000 -r 499 | sorted > promoters.bed
for mark in $MARKS; do gzip -dc "${!mark}" | cut -f1-3 | sorted > $mark.bed; done
sort -k1,1 "$SIZES" > sizes
bedtools makewindows -g sizes -w 500 -s 250 \
  | bedtools intersect -sorted -u -a - -b H3k27ac.bed \
  | bedtools intersect -sorted -v -a - -b promoters.bed > windows.bed
for mark in $MARKS; do
  bedtools intersect -sorted -c -a windows.bed -b $mark.bed | awk '{print ($4 > 0)}' > $mark.txt
done
bedtools closest -d -t first -a windows.bed -b tss.bed \
  | awk '{print ($NF < 0 ? 2e7 : $NF)}' > distance.txt
paste windows.bed $(printf '%s.txt ' $MARKS) distance.txt > features.tsv
"$PYTHON" -c "$PREDICT"
cat Dnase.bed H3k4me1.bed H3k27ac.bed | sorted | bedtools merge > marked.bed
bedtools map -a positive.bed -b marked.bed -c 2,3 -o min,max \
  | awk -v OFS='\t' '$5 != "." {print $1, ($5 > $2 ? $5 : $2), ($6 < $3 ? $6 : $3), $4}' \
  | sorted | bedtools merge -d -1 -c 4 -o mean > theirs.bed
"""


def run(bench):
    if not available(K562):
        return
    folder = bench.folder
    sample = ["--input", K562 / "samplesheet.csv", "--genome", SIZES]
    genes = [*sample, "--annotation", TSS]
    windows, scores, ours = (folder / name for name in ("windows", "scores", "ours.bed"))
    predict = ["gep-predict", *genes, "--threads", 1]
    paper = [*predict, "--model", "gep-paper"]
    costs = {
        "GEP on K562, one command": enhound(*paper, "--calls", ours),
        "GEP on K562, one command, default model": enhound(*predict, "--calls", folder / "best"),
        "GEP on K562, three commands": enhound("gep-preselect", *genes, "--output", windows)
        + enhound(*paper, "--regions", windows, "--output", scores)
        + enhound("gep-shrink", *sample, "--scores", scores, "--output", folder / "steps.bed"),
    }
    theirs, agreement = None, ""
    if available("bedtools"):
        theirs = peer(folder, bench.seed)
        agreement = compare(ours, folder)
    for work, cost in costs.items():
        yield Comparison(work, cost, "bedtools and scikit-learn", theirs, agreement)
    answer = ["--gep", folder / "best", "--output", folder / "answer", "--table", folder / "table"]
    yield Comparison("combine, K562", enhound("combine", *genes, *answer, "--threads", 1))
    training = [REAL_DATA / "gep" / "training.tsv", "--output", folder / "model", "--threads", 1]
    yield Comparison("gep-train, 4,256 rows", enhound("gep-train", *training))


def peer(folder, seed):
    """The peer's cost. Its forest is trained beforehand, as ours is."""
    table = pd.read_csv(REAL_DATA / "gep" / "training.tsv", sep="\t")
    forest = RandomForestClassifier(100, random_state=seed % 2**32)
    forest.fit(table[[*MARKS, "tss_Dist"]].to_numpy(), table["Class"])
    (folder / "forest.pickle").write_bytes(pickle.dumps(forest))
    files = pd.read_csv(K562 / "samplesheet.csv", index_col="mark")["file"].rename(str.capitalize)
    variables = {mark: K562 / files[mark] for mark in MARKS}
    variables |= {"TSS": TSS, "SIZES": SIZES, "MARKS": " ".join(MARKS)}
    variables |= {"PYTHON": sys.executable, "PREDICT": PREDICT}
    settings = "".join(f"{name}={shlex.quote(str(value))}\n" for name, value in variables.items())
    return measure(settings + PEER, cwd=folder)


def compare(ours, folder):
    windows = [
        sorted((folder / name).read_text().splitlines()) for name in ("windows", "windows.bed")
    ]
    assert windows[0] == windows[1], "the preselected windows differ"
    command = f"LC_ALL=C sort -k1,1 -k2,2n {ours} | bedtools jaccard -a - -b theirs.bed"
    output = subprocess.check_output(command, shell=True, text=True, cwd=folder)
    jaccard = float(output.splitlines()[1].split()[2])
    assert jaccard > 0.85, f"the calls share only {jaccard:.0%} of their bases"
    return f"same {len(windows[0]):,} windows; calls of two forests share {jaccard:.0%} of bases"
