"""Figures of samples whose conditions alternate in the sheet."""

import re

import pandas as pd
import pytest
from made_runs import step, write_run

import enhound
from enhound.base.errors import InputError

CONDITIONS = {f"s{number}": ("control", "treated")[number % 2] for number in range(22)}
CONTROL, TREATED = list(CONDITIONS)[::2], list(CONDITIONS)[1::2]


@pytest.fixture
def draw(tmp_path):
    """Gives the figure's texts and the order of its samples."""
    starts = dict.fromkeys(CONDITIONS, (5000, 9000))
    run = write_run(tmp_path / "run", starts, [step("consensus", groups=CONDITIONS)])

    def draw(figure, **options):
        files = {"output": tmp_path / "f.svg", "numbers": tmp_path / "f.tsv"}
        enhound.plot(results=run, figure=figure, **files, **options)
        words = set(re.findall(r">([^<]+)</text>", files["output"].read_text()))
        return words, list(pd.read_table(files["numbers"])["sample"].dropna().unique())

    return draw


@pytest.mark.parametrize("figure", ["heatmap", "locus", "similarity"])
def test_samples_stand_together_under_their_condition(draw, figure):
    words, samples = draw(figure)
    assert samples == CONTROL + TREATED and {"control", "treated"} <= words


def test_a_condition_stands_for_its_samples(draw):
    assert draw("locus", sample=["treated", "s0", "s1"])[1] == [*TREATED, "s0"]


def test_an_unknown_name_is_told_of_the_samples_not_listed_and_the_conditions(draw):
    told = 's19 and 2 more. The conditions are control, treated. Did you mean "treated"'
    with pytest.raises(InputError, match=told):
        draw("locus", sample="treatd")
