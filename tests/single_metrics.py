"""One metric at a time, for tests that judge a result."""

from enhound.evaluate.metrics import call_metrics, ranking_metrics, tally_calls, tally_scores


def auroc(labels, scores):
    return float(ranking_metrics(tally_scores(labels, scores))["auroc"])


def weighted_f1(labels, called):
    return float(call_metrics(tally_calls(labels, called))["weighted_f1"])
