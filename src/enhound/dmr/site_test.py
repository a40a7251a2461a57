"""The root-mean-square test of equal methylation in all samples at one site.

The statistic rises with Q, the sum over samples of (methylated reads - expected)^2. Under the
null hypothesis all reads fall into the table's cells at random, and each such table gets its own
expected counts. Instead of drawing tables, we take the first three moments of Q, which are
exact, and read the tail of the generalised gamma distribution that has them. Sparse tables of
two samples, whose distribution is lumpy, are enumerated.
"""

import math

import numpy as np
from numpy.typing import NDArray

from enhound.base.kernels import kernel

# Enumeration pays where one of two samples is shallow and the p-value is small enough to matter.
SHALLOW_READS = 25
MOST_READS_ENUMERATED = 1_000
ENUMERATE_BELOW = 0.1
# The distribution is log-normal in the limit of a large power, where fitting it loses precision.
LARGEST_POWER = 10.0
# Below this share of the reads the moments cancel to rounding error; more only raises p.
SMALLEST_SHARE = 1e-4
SMALLEST_PVALUE = 1e-300
# Up to this spread, no fitted curve has a tail this small so near its mean. The normal's is 0.023.
USUAL_SPREAD, USUAL_DEVIATIONS, LEAST_USUAL_TAIL = 1.5, 2.0, 0.02


@kernel
def site_pvalues(
    methylated: NDArray[np.int32], total: NDArray[np.int32], largest: float = 1.0
) -> NDArray[np.float64]:
    """P-values for counts of shape (samples, sites); NaN where there is nothing to test.

    One that is plainly above `largest` may be given as 1, which spares fitting a curve.
    """
    samples, sites = total.shape
    pvalues = np.empty(sites)
    depths = np.empty(samples)
    for site in range(sites):
        covered, reads, marked = 0, 0.0, 0.0
        for sample in range(samples):
            depths[covered] = total[sample, site]
            covered += total[sample, site] > 0
            reads += total[sample, site]
            marked += methylated[sample, site]
        scaled = 0.0
        for sample in range(samples):
            scaled += (methylated[sample, site] * reads - total[sample, site] * marked) ** 2
        if scaled == 0:
            pvalues[site] = math.nan
            continue
        statistic = scaled / reads**2
        shallow = min(depths[0], depths[1])
        lumpy = covered == 2 and shallow <= SHALLOW_READS and reads <= MOST_READS_ENUMERATED
        needed = 1.0 if lumpy else largest
        pvalue = _fitted_tail(statistic, depths, covered, reads, marked / reads, needed)
        if lumpy and pvalue < ENUMERATE_BELOW:
            pvalue = _exact_tail(statistic, shallow, int(reads), marked / reads)
        pvalues[site] = max(pvalue, SMALLEST_PVALUE)
    return pvalues


@kernel
def _fitted_tail(
    statistic: float,
    depths: NDArray[np.float64],
    samples: int,
    reads: float,
    level: float,
    largest: float,
) -> float:
    mean, second, third = _moments(depths, samples, reads, level)
    # Tables whose reads are all alike have Q = 0, so the curve is fitted to the others.
    mixed = 1 - level**reads - (1 - level) ** reads
    ratio = max(second * mixed / mean**2, math.exp(1e-4))
    is_usual = statistic * mixed / mean <= 1 + USUAL_DEVIATIONS * math.sqrt(ratio - 1)
    if is_usual and ratio <= math.exp(USUAL_SPREAD) and mixed * LEAST_USUAL_TAIL > largest:
        return 1.0
    spread = math.log(ratio)
    lightness = 3 * spread - math.log(third * mixed**2 / mean**3)
    lightness = max(lightness, spread**2 / LARGEST_POWER)
    # A tail is never taken to be lighter than the plain gamma's.
    lightness = min(lightness, 2 * spread - math.log(2 * ratio - 1))
    shape, power = _generalised_gamma(spread, lightness)
    unit_mean = math.lgamma(shape + power) - math.lgamma(shape)
    scaled = math.exp((math.log(statistic * mixed / mean) + unit_mean) / power)
    return mixed * _gamma_tail(shape, scaled)


@kernel
def _moments(
    depths: NDArray[np.float64], samples: int, reads: float, level: float
) -> tuple[float, float, float]:
    """E[Q], E[Q^2] and E[Q^3] under the null hypothesis; docs/methods/wgbs.md derives them."""
    s1, s2, s3, s4 = 0.0, 0.0, 0.0, 0.0
    for sample in range(samples):
        share = max(depths[sample] / reads, SMALLEST_SHARE)
        s1 += share
        s2 += share * share
        s3 += share * share * share
        s4 += share * share * share * share
    s2, s3, s4 = s2 / s1**2, s3 / s1**3, s4 / s1**4
    # Cumulants of the sample that one read falls in, contracted over pairs of indices.
    t1 = 1 - s2
    t2 = s2 - 2 * s3 + s2**2
    t3 = s3 - 3 * s4 + 3 * s2 * s3 - s2**3
    variance, skew = s3 - s2**2, s4 - 3 * s2 * s3 + 2 * s2**3
    k4 = 4 * variance - 2 * t2
    k42 = 6 * (s4 - s2 * s3) - 2 * (1 + 2 * s2) * variance - 2 * t3
    k33 = 4 * s2 + 12 * s2**2 - 24 * s3 + 40 * s2**3 - 96 * s2 * s3 + 64 * s4
    k6 = -8 * skew - 12 * k42 - k33 - 8 * t3
    # Moments of v = level * (1 - level) in a random table, from the binomial's factorial moments.
    f1 = reads * (reads - 1) * level * (1 - level)
    f2 = f1 * (reads - 2) * (reads - 3) * level * (1 - level)
    f3 = f2 * (reads - 4) * (reads - 5) * level * (1 - level)
    v1 = f1 / reads**2
    v2 = (f2 + (reads - 1) * f1) / reads**4
    v3 = (f3 + (3 * reads - 5) * f2 + (reads - 1) ** 2 * f1) / reads**6
    second = reads * (v1 - 3 * v2) * k4 + reads**2 * v2 * (2 * t2 + t1**2)
    third = (
        reads * (v1 - 5 * v2 + 5 * v3) * k6
        + reads**2 * ((v2 - 3 * v3) * (12 * k42 + 3 * k4 * t1) + (v2 - 4 * v3) * k33)
        + reads**3 * v3 * (8 * t3 + 6 * t2 * t1 + t1**3)
    )
    return reads * v1 * t1, second, third


@kernel
def _generalised_gamma(spread: float, lightness: float) -> tuple[float, float]:
    """The shape and power at which Gamma(shape)^power has the given log moment ratios."""
    step = 1e-3
    shape, power = 1 / math.expm1(spread), 1.0
    for _ in range(20):
        a, b = _misfit(shape, power, spread, lightness)
        if abs(a) + abs(b) < 1e-3:
            break
        a_shape, b_shape = _misfit(shape * (1 + step), power, spread, lightness)
        a_power, b_power = _misfit(shape, power * (1 + step), spread, lightness)
        determinant = ((a_shape - a) * (b_power - b) - (a_power - a) * (b_shape - b)) / step
        shape *= math.exp((b * a_power - a * b_power) / determinant)
        power *= math.exp((a * b_shape - b * a_shape) / determinant)
    return shape, power


@kernel
def _misfit(shape: float, power: float, spread: float, lightness: float) -> tuple[float, float]:
    g0, g1 = math.lgamma(shape), math.lgamma(shape + power)
    g2, g3 = math.lgamma(shape + 2 * power), math.lgamma(shape + 3 * power)
    second_difference, third_difference = g2 - 2 * g1 + g0, g3 - 3 * g2 + 3 * g1 - g0
    return math.log(second_difference / spread), math.log(-third_difference / lightness)


@kernel
def _gamma_tail(shape: float, x: float) -> float:
    """P(Gamma(shape) > x), by its series on the left and its continued fraction on the right."""
    density = math.exp(shape * math.log(x) - x - math.lgamma(shape))
    if x < shape + 1:
        term = series = 1 / shape
        while term > 1e-6 * series:
            shape += 1
            term *= x / shape
            series += term
        return 1 - density * series
    fraction = 0.0
    for depth in range(8 + int(2 * math.sqrt(shape)), 0, -1):
        fraction = depth * (shape - depth) / (x + 2 * depth + 1 - shape + fraction)
    return density / (x + 1 - shape + fraction)


@kernel
def _exact_tail(statistic: float, shallow: float, reads: int, level: float) -> float:
    """Add up every table of two samples that is at least as extreme."""
    level = min(level, 1 - level)
    reach = math.sqrt(statistic / 2) * reads - 1e-6
    depth_chances, here, there = np.empty(reads + 1), np.empty(reads + 1), np.empty(reads + 1)
    _fill_binomial(depth_chances, reads, shallow / reads)
    below, above = np.empty(reads + 2), np.empty(reads + 2)
    tail = 0.0
    for depth in range(1, reads):
        if depth_chances[depth] < 1e-6 * tail:
            break
        rest = reads - depth
        _fill_binomial(here, depth, level)
        _fill_binomial(there, rest, level)
        below[0] = above[rest + 1] = 0
        for count in range(rest + 1):
            below[count + 1] = below[count] + there[count]
            above[rest - count] = above[rest - count + 1] + there[rest - count]
        for count in range(depth + 1):
            low = max(math.floor((count * rest - reach) / depth) + 1, 0)
            high = min(math.ceil((count * rest + reach) / depth), rest + 1)
            tail += depth_chances[depth] * here[count] * (below[low] + above[high])
    return tail


@kernel
def _fill_binomial(chances: NDArray[np.float64], trials: int, chance: float) -> None:
    chances[0] = (1 - chance) ** trials
    odds = chance / (1 - chance)
    for count in range(trials):
        chances[count + 1] = chances[count] * (odds * (trials - count) / (count + 1))
