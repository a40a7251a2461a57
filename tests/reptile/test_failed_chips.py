"""On a small genome, few peaks are the evidence that a ChIP worked."""

import numpy as np

from enhound.genome.windows import Windows
from enhound.reptile.target import Target, check_marks
from enhound.simulate.chromatin import BIN, fold_change_track
from enhound.simulate.planting import plant
from enhound.simulate.settings import Design, Sequencing
from enhound.tracks.failed_experiment import is_in_doubt
from enhound.tracks.track import make_survey
from enhound.tracks.units import Unit


def surveys(mark, **sequencing):
    truth = plant(Design(genome_size=2_000_000, chromosomes=1, samples=60, seed=5))
    windows = Windows(truth.genome, 20 * BIN, BIN)
    for sample in truth.samples:
        ((_, bins),) = fold_change_track(truth, sample, mark, Sequencing(**sequencing))
        means = np.convolve(bins, np.full(20, 1 / 20), "valid")
        yield make_survey(means[windows.surveyed["start"] // BIN], Unit.FOLD_CHANGE, windows)


def test_a_weak_mark_is_kept_and_said_to_be_in_doubt(caplog):
    weak = list(surveys("H3K4me1"))
    assert not any(survey.failure for survey in weak)
    doubted = next(survey for survey in weak if is_in_doubt(survey))
    target = Target("s", {"H3K4me1": []}, {"H3K4me1": {"s": doubted}})
    assert not check_marks(target, ["H3K4me1"], keep_failed=False).failures
    assert "H3K4me1 of s has too few peaks" in caplog.text


def test_failed_chips_are_still_told():
    failed = list(surveys("H3K27ac", antibody_strength=0, chip_depth=40, control_depth=40))
    assert all(survey.failure or is_in_doubt(survey) for survey in failed)
    assert np.mean([bool(survey.failure) for survey in failed]) > 0.95
