"""The order in which a run takes its steps. Each may read what any earlier one made."""

# After each round, a run drops the samples and marks that have failed, and is planned again.
ROUNDS = (
    (
        "prepare-genes",
        "wgbs-count",
        "wgbs-bin",
        "collect-fragments",
        "chip-fold-change",
        "call-peaks",
        "convert-track",
        "prepare-sample",
        "profile-sample",
    ),
    ("check-samples",),
    (
        "call-dmrs",
        "reptile-training-set",
        "reptile-features",
        "reptile-train",
        "reptile-references",
        "reptile-predict",
        "reptile-score",
        "gep-training-set",
        "gep-train",
        "gep-predict",
        "combine",
        "link-genes",
        "activity-score",
        "super-enhancers",
    ),
    (
        "consensus",
        "count-regions",
        "compare",
        "enrich-subsets",
        "enrich-rna",
        "link-variants",
        "hub",
        "record-run",
        "report-sample",
        "report",
    ),
)
IN_RUN = [name for names in ROUNDS for name in names]
ROUND_OF = {name: number for number, names in enumerate(ROUNDS) for name in names}
LAST_ROUND = len(ROUNDS) - 1
