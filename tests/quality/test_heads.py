import pytest

from enhound.quality.checks import check_heads
from enhound.quality.profile import Source
from enhound.quality.verdicts import triage


def alarms(*rows, ranges=None):
    sources = [Source(*row, is_given_as_log_ratio=bool(ranges and ranges[0] < 0)) for row in rows]
    findings = check_heads(
        {s: s.file for s in sources}, dict.fromkeys(sources, ranges) if ranges else {}
    )
    return [finding for finding in findings if finding.is_alarm]


def verdicts(findings):
    return {(finding.check, finding.verdict) for finding in findings}


@pytest.mark.parametrize(
    ("slip", "verdict"),
    [
        ("heart.", "clear failure"),
        ("Heart", "clear failure"),
        ("_heart", "clear failure"),
        ("haert", "doubtful"),
        ("hert", "doubtful"),
        ("hearts", "doubtful"),
    ],
)
def test_a_misspelt_sample_is_named_in_either_sheet(slip, verdict):
    heart = "heart", "H3K27ac", "reads", "a"
    for found in [alarms(heart, (slip, "Meth", "methylation", "b"))]:
        assert verdicts(found) == {("sample-name", verdict)}
        assert all(f'"{slip}"' in finding.message for finding in found)


@pytest.mark.parametrize(
    "names",
    [("rep1", "rep2"), ("rep1", "rep11"), ("E1.5", "E15"), ("CD4+", "CD4-"), ("CD4", "CD4-"),
     ("mouseA", "mouseB"), ("wt", "wtA")],
)  # fmt: skip
def test_names_that_differ_on_purpose_pass(names):
    assert not alarms((names[0], "H3K27ac", "reads", "a"), (names[1], "ATAC", "reads", "b"))


def test_alike_names_with_their_own_files_are_two_samples():
    assert not alarms(("tumour", "ATAC", "reads", "a"), ("tumourB", "ATAC", "reads", "b"))


def test_one_chip_under_two_samples_is_refused_unless_overridden():
    found = alarms(
        ("a", "H3K27ac", "reads", "x.bam", "c1"), ("b", "H3K27ac", "reads", "x.bam", "c2")
    )
    assert list(triage(found)[0]) == ["a", "b"]
    assert "x.bam" in found[0].message
    assert not triage(found, ["repeated-file"])[0]


@pytest.mark.parametrize(("samples", "ending"), [("ab", "of b."), ("abcde", "2 more of the rows.")])
def test_a_repeated_file_is_one_warning(samples, ending):
    found = alarms(*((sample, "DNase", "peaks", "x.bed") for sample in samples))
    [warning] = triage(found)[1]
    assert len(found) == len(samples) and warning.endswith(ending)


def test_borrowed_peaks_and_two_views_of_a_sample_only_warn():
    own = ("a", "H3K4me1", "reads", "a.bam"), ("b", "H3K4me1", "reads", "b.bam")
    borrowed = alarms(*own, ("a", "DNase", "peaks", "x"), ("b", "DNase", "peaks", "x"))
    views = alarms(own[0], ("a", "H3K27ac", "reads", "x"), ("b", "H3K27ac", "reads", "x"))
    assert verdicts(borrowed) == verdicts(views) == {("repeated-file", "doubtful")}


def test_one_file_cannot_be_two_marks_or_its_own_control():
    twice = alarms(("a", "H3K27ac", "peaks", "x"), ("a", "H3K4me1", "peaks", "x"))
    itself = alarms(("a", "H3K27ac", "reads", "x", "x"))
    assert verdicts(twice) == {("repeated-file", "clear failure")}
    assert verdicts(itself) == {("repeated-file", "clear failure")}


@pytest.mark.parametrize(
    ("ranges", "expected"),
    [((-9, 14), []), ((0, 900), []), ((-5, 25), ["doubtful"]), ((-30, 900), ["clear failure"])],
)
def test_a_header_tells_a_difference_of_counts_from_a_log_ratio(ranges, expected):
    found = alarms(("a", "H3K27ac", "bigwig", "a.bw"), ranges=ranges)
    assert [finding.verdict for finding in found] == expected
