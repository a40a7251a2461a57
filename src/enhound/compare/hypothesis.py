"""Parting a formula's matrix into what is tested and what is allowed for."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.compare.formula import Formula, Term, is_label, names_donors
from enhound.compare.model import Codes, Floats, Model, averaging, basis, residuals


def contrasts_of(formula: Formula, term: Term, sides: tuple[str, str] | None) -> Floats:
    """A row for each tested effect, as a combination of the matrix's columns.

    A column that interacts with others is tested by its effect on the average library.
    """
    column, *others = term.columns
    if not others and is_label(formula.values[column]):
        groups = formula.values[column].cat.categories
        rows = {group: formula.mean_row(column, group) for group in groups}
        if not sides:
            return np.array([rows[group] - rows[groups[0]] for group in groups[1:]])
        b, a = sides
        against = [rows[a]] if a in rows else [rows[group] for group in groups if group != b]
        return np.array([rows[b] - np.mean(against, axis=0)])
    if term.name.casefold() == column.casefold():
        return np.array([formula.mean_row(column, 1.0) - formula.mean_row(column, 0.0)])
    return np.eye(formula.matrix_of(formula.values).shape[1])[term.span]


def split_matrix(
    matrix: Floats, contrasts: Floats, formula: Formula, term: Term
) -> tuple[Floats, Floats]:
    """The model without the tested effects, and a column for each of them."""
    sizes = np.linalg.norm(matrix, axis=0)
    sizes[sizes == 0] = 1
    matrix, contrasts = matrix / sizes, contrasts / sizes
    tested = matrix @ np.linalg.pinv(contrasts)
    untested = basis(matrix @ residuals(contrasts.T, np.eye(len(sizes))))
    if _can_be_told(untested, tested):
        return untested, tested
    raise InputError(_confounding(matrix, formula, term))


def _can_be_told(untested: Floats, tested: Floats) -> bool:
    sizes = np.linalg.norm(tested, axis=0).clip(1e-300)
    return basis(residuals(untested, tested / sizes)).shape[1] == tested.shape[1]


def _confounding(matrix: Floats, formula: Formula, term: Term) -> str:
    """Names the fewest terms that explain the tested one away."""

    def columns(terms: Collection[Term]) -> Floats:
        return np.column_stack([matrix[:, :1], *(matrix[:, each.span] for each in terms)])

    culprits = [each for each in formula.terms if each is not term]
    for each in culprits[::-1]:
        rest = [other for other in culprits if other is not each]
        if not _can_be_told(columns(rest), matrix[:, term.span]):
            culprits = rest
    names = dict.fromkeys(name for each in (term, *culprits) for name in each.columns)
    others = [name for name in names if name not in term.columns]
    if len(names) == 1 and term.name != (name := term.columns[0]):
        count = formula.values[name].nunique()
        return f"{term.name} has too many bends for the {count} values of {name}. Ask for fewer."
    if not others:
        return (
            f"{term.name} cannot be tested: some combination of {' and '.join(names)} has no "
            "library, or they are confounded. Take an interaction out of --formula."
        )
    cause = "they change together"
    if len(others) == 1 and all(is_label(formula.values[name]) for name in names):
        cause = f"no {others[0]} holds both sides of the comparison"
    advice = f"Leave {others[0]} out of the model to test it anyway."
    if names_donors(others[0]):
        advice = f"Leave {others[0]} out of --formula: each one's libraries then count once."
    return (
        f"{term.name} is confounded with {' and '.join(others)}: {cause}, so their effects cannot "
        f"be told apart. {advice}"
    )


def pooled_model(
    untested: Floats, tested: Floats, factors: list[Codes], codes: Codes
) -> Model | None:
    """The model of the libraries added up by code, if that leaves replicates to test with."""
    mean_of, firsts = averaging(codes), np.unique(codes, return_index=True)[1]
    untested, tested = mean_of @ untested, mean_of @ tested
    if not _can_be_told(untested, tested):
        return None
    model = Model.of(untested, tested, [pd.factorize(each[firsts])[0] for each in factors])
    return model if model.spare_libraries else None
