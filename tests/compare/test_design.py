import numpy as np
import pytest
from simulated_counts import changes_of, design, sheet_of

from enhound.base.errors import InputError, UsageError
from enhound.compare.design import Design, Question

SHEET = sheet_of(
    "aaaabbbb",
    donor=list("12341234"),
    sex=list("ffmmffmm"),
    site=list("xxxxyyyy"),
    dose=["0", "1", "2", "4"] * 2,
    **{"cell type": list("pqpqqpqp")},
)


def effect(levels, **question):
    """The log2 fold change of a region with these log2 levels."""
    model = Design.of(SHEET.assign(size_factor=1), Question(**question))
    return changes_of((1e5 * 2.0 ** np.array([levels]).T).round(), model)["log2_fold_change"][0]


@pytest.mark.parametrize(
    ("levels", "question", "expected"),
    [
        ([0, 1, 2, 3, 1, 2, 3, 4], {"formula": "~ donor + condition", "test": "condition"}, 1),
        ([0, 1, 2, 3, 1, 2, 3, 4], {"formula": "0 + Donor + condition", "contrast": "a:b"}, -1),
        ([0, 0, 2, 2, 1, 1, 3, 3], {"formula": "~ sex + condition", "contrast": "m:f"}, 2),
        ([0, 0.5, 1, 2] * 2, {"formula": "~ dose", "test": "dose"}, 0.5),
        (np.log1p([0, 1, 2, 4] * 2), {"formula": "~ log1p(dose)", "test": "dose"}, 1),
        ([0, 0, 0, 3] * 2, {"formula": "~ factor(dose)", "contrast": "4:rest"}, 3),
        ([0, 0, 0, 0, 1, 1, 3, 3], {"formula": "~ sex * condition", "test": "condition:sex"}, 2),
        ([0, 0, 0, 0, 1, 1, 3, 3], {"formula": "~ sex * condition", "test": "condition"}, 2),
        ([0, 1, 0, 1, 1, 0, 1, 0], {"formula": "~ `cell type`", "test": "cell type"}, 1),
        ([0, 1, 2, 3, 1, 2, 3, 4], {"formula": "~ sex + donor + condition", "contrast": "b:a"}, 1),
    ],
)
def test_the_effect_is_that_of_the_term(levels, question, expected):
    assert effect(levels, **question) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("formula", "test", "message"),
    [
        ("~ sex + site + condition", "condition", "condition is confounded with site:"),
        ("~ donor + sex", "sex", "sex is confounded with donor"),
        ("~ site * condition", "site:condition", "site and condition"),
        ("~ sexx + condition", "condition", 'Did you mean "sex"'),
        ("~ condition", "dose", "the terms are condition"),
        ("~ log(dose)", "dose", "log1p"),
        ("~ poly(dose, 5)", "dose", "too many bends for the 4 values"),
        ("~ donor + dose", "dose", "they change together"),
        ("~ log(sex)", "sex", "cannot be applied"),
    ],
)
def test_a_design_that_cannot_be_fitted_names_its_columns(formula, test, message):
    with pytest.raises(InputError, match=message):
        Design.of(SHEET, Question(test=test, formula=formula))


@pytest.mark.parametrize(
    "formula",
    [
        "~ {open('MADE', 'w')}",
        "~ log(open('MADE', 'w'))",
        "~ I(dose)",
        "y ~ sex",
        "~ (",
        "~ 1",
        "~ .",
    ],
)
def test_a_formula_is_never_run_as_python(formula, tmp_path):
    with pytest.raises(UsageError, match="--formula"):
        Design.of(SHEET, Question(test="sex", formula=formula.replace("MADE", f"{tmp_path}/x")))
    assert not list(tmp_path.iterdir())


def test_columns_that_the_model_lacks_are_listed():
    assert Design.of(SHEET, Question("b:a", formula="~ donor + condition")).unused == ["cell type"]
    assert design(2, sex=list("fmfm"), file=list("pqrs"), lab="x").unused == ["sex"]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"batch": list("xxyy")}, "no batch holds both"),
        ({"batch": ["x", "y", "x", ""]}, '"b1" has no batch'),
        ({"size_factor": [1, 1, 0, 1]}, "above 0"),
        ({"condition": list("aacc")}, 'the condition "b"'),
        ({"sample": ["a0", "a0", "b0", "b1"]}, "twice"),
    ],
)
def test_a_bad_design_is_explained(columns, message):
    with pytest.raises(InputError, match=message):
        _ = design(2, **columns).size_factors


def test_a_slip_of_case_does_not_split_a_covariate_or_a_tested_group():
    with pytest.raises(InputError, match='"f" and "F" in sex'):
        Design.of(SHEET.assign(sex=list("fFmmffmm")), Question(formula="~ sex + condition"))
    with pytest.raises(InputError, match="only in case"):
        Design.of(sheet_of("aAbbcc"), Question(test="condition"))


def test_a_column_that_renames_one_of_the_formulas_is_not_missed():
    sheet = sheet_of("abcabc", hours=[0, 6, 24] * 2, drug=list("nnnyyy"), Replicate=list("121212"))
    assert Design.of(sheet, Question(formula="~ drug * hours")).unused == []


def test_a_column_within_the_groups_is_not_sent_to_the_formula():
    model = design(4, clone=list("wwxxyyzz"), sex=list("fm" * 4))
    nested, crossed = model.doubts_of(model.unused)
    assert "one clone" in nested and "allow for sex." in crossed


def test_groups_of_different_sexes_are_doubted():
    model = design(2, sex=list("ffmm"), genotype=list("xxyy"))
    [doubt] = model.doubts_of(model.unused)
    assert "also differ in sex" in doubt


def test_the_donors_of_one_sample_stay_apart_if_the_formula_pairs_them():
    sheet = sheet_of("aabbccdd", donor=list("xy" * 4), day=np.repeat(range(4), 2))
    sheet["library_of"] = sheet["condition"]
    assert Design.of(sheet, Question(formula="~ donor + day")).replicates.max() == 7


def test_several_libraries_of_a_paired_donor_are_noticed():
    def repeated(donors, **columns):
        sheet = sheet_of("aaaabbbb", donor=list(donors * 2), **columns)
        return Design.of(sheet, Question(formula="~ donor + condition")).repeated_donors

    assert repeated("xxyy") == ["donor"]
    assert repeated("wxyz") == repeated("xxyy", library_of=list("ppqqrrss")) == []


def test_other_conditions_are_left_out_of_a_plain_contrast():
    assert Design.of(sheet_of("bca"), Question("b:a")).libraries == ["b0", "a0"]


def test_without_replicates_the_rest_stand_in_for_them():
    model = Design.of(sheet_of("abcd"), Question("b:rest"))
    assert list(model.groups) == ["rest", "b", "rest", "rest"] and not model.why_untestable


def test_one_donor_a_group_is_noticed():
    assert design(2, donor=list("xxyy")).has_lone_donors
    assert not design(2, donor=list("wxyz")).has_lone_donors


def test_a_decimal_comma_is_read_unless_it_could_mark_thousands():
    def tested(*doses):
        sheet = sheet_of("aabb", dose=doses)
        return Design.of(sheet, Question(formula="~ dose")).model.tested_alone[:, 0]

    np.testing.assert_allclose(tested("0", "0,5", "1,500", "2"), [-1, -0.5, 0.5, 1])
    with pytest.raises(InputError, match="thousands"):
        tested("0", "500", "1,500", "2000")
