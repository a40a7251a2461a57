import numpy as np

from enhound.tracks import survey
from enhound.tracks.survey import TrackSurvey
from enhound.tracks.units import Unit


def plainly_resembles(one, reference):
    own, other = one.heights(), reference.heights()
    shared, noise = ~np.isnan(own + other), survey.noise_of(own)
    own, other = own[shared], other[shared]
    clear = min(survey.PEAK_OVER_NOISE * noise, np.quantile(own, 0.999))
    peaks = own >= max(clear, np.quantile(own, 0.98))
    strength = np.sort(other)[-peaks.sum() :].mean() / own[peaks].mean()
    return np.mean(other[peaks] < strength * own[peaks] / 2) < survey.LEAST_LOST_PEAKS


def test_ranking_once_gives_the_verdicts_of_plain_quantiles():
    rng, windows = np.random.default_rng(0), 4000
    peaks = (rng.random(windows) < 0.03) * rng.uniform(1, 5, windows)

    def track():
        means = peaks * (rng.random(windows) > rng.uniform(0, 0.2))
        means += rng.normal(0, rng.uniform(0.1, 0.8), windows)
        means[rng.random(windows) < 0.1] = np.nan
        return TrackSurvey(survey.rounded(means.round(2)), Unit.FOLD_CHANGE, np.zeros(windows, int))

    tracks = [track() for _ in range(15)]
    verdicts = [one.resembles(other) for one in tracks for other in tracks]
    assert verdicts == [plainly_resembles(one, other) for one in tracks for other in tracks]
    assert 0.2 < np.mean(verdicts) < 0.8
