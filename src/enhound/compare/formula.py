"""A formula over the design's columns, such as `~ donor + condition`, as a model's matrix."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from enhound.base.errors import InputError, UsageError, require_one_spelling, suggestion
from enhound.compare.model import Floats, indicators

_DONORS = ("donor", "individual", "subject", "patient", "participant", "animal", "mouse")
# These name things, even where the names are numbers.
_LABELS = (
    *("sample", "condition", "batch", "replicate", "group", "pair", "block", "litter", "clone"),
    *("rep", "line", "cell line", "cell_line", "family", "cage", "lane", "plate", "run", "id"),
    *_DONORS,
)
# formulaic would run any Python in a formula, so a call must be one of these.
_CALL = re.compile(
    r"(?P<function>C|factor|log|log2|log10|log1p|sqrt|poly|bs)"
    r"\((?P<column>[^\W\d]\w*|`[^`]+`)(?P<number>, ?(df ?= ?|degree ?= ?)?\d{1,2})?\)"
)
_FUNCTIONS = "C(), log(), log2(), log10(), log1p(), sqrt(), poly(x, 2) and bs(x, df=4)"
_QUOTING = "Put backticks around a name that holds a space, dash or dot."
_LONGEST = 500


@dataclass(frozen=True, eq=False)
class Term:
    factors: tuple[str, ...]  # as the formula writes them
    columns: tuple[str, ...]  # of the design
    span: slice  # of the matrix

    @property
    def name(self) -> str:
        return ":".join(self.factors)


@dataclass(frozen=True, eq=False)
class Formula:
    values: pd.DataFrame  # the columns that it uses, as numbers or categories
    terms: list[Term]
    matrix_of: Callable[[pd.DataFrame], Floats]

    def mean_row(self, column: str, value: object) -> Floats:
        """The matrix's mean row, were every library to have this value."""
        same = pd.Series(value, self.values.index, self.values[column].dtype)
        return self.matrix_of(self.values.assign(**{column: same})).mean(axis=0)

    @property
    def last(self) -> Term:
        """What is tested if nothing is asked: an interaction, or `condition`, or the last term."""
        return max(reversed(self.terms), key=lambda t: (len(t.columns), "condition" in t.columns))

    def term(self, text: str) -> Term:
        """By its name or its columns, in any order."""
        asked = {part.replace(" ", "").strip("`").casefold() for part in text.split(":")}
        for names in "factors", "columns":
            for term in self.terms:
                if asked == {name.replace(" ", "").casefold() for name in getattr(term, names)}:
                    return term
        known = [term.name for term in self.terms]
        raise InputError(
            f'--test names "{text}", but the terms are {", ".join(known)}.'
            + (suggestion(text, known) or " Add it with --formula.")
        )


def sum_of_factors(sheet: pd.DataFrame, columns: list[str]) -> Formula:
    """`~ batch + condition` and its like, which spare the time of loading a parser."""
    values = pd.DataFrame({name: _typed(sheet, name, as_label=True) for name in columns})
    sizes = [len(values[name].cat.categories) for name in columns]
    starts = np.cumsum([1, *(size - 1 for size in sizes)]).tolist()
    terms = [Term((c,), (c,), slice(*starts[i : i + 2])) for i, c in enumerate(columns)]

    def matrix_of(table: pd.DataFrame) -> Floats:
        coded = [np.eye(n)[table[c].cat.codes, 1:] for c, n in zip(columns, sizes, strict=True)]
        return np.column_stack([indicators(np.zeros(len(table), int)), *coded])

    return Formula(values, terms, matrix_of)


def parse_formula(text: str, sheet: pd.DataFrame) -> Formula:
    import formulaic  # as slow to load as a small comparison is to make

    written = _terms(text)
    factors = {f.expr: _column_of(f, sheet.columns) for term in written for f in term.factors}
    labels = {column for expr, column in factors.items() if expr.startswith(("C(", "factor("))}
    values = pd.DataFrame({c: _typed(sheet, c, c in labels) for c in factors.values()})
    # The formula's own spelling of a column may differ from the design's in case.
    spelled = {_named_in(expr): column for expr, column in factors.items()}
    functions = {"factor": lambda column: column, "log1p": np.log1p, "sqrt": np.sqrt}

    def evaluated(source: Any, table: pd.DataFrame) -> Any:
        data = pd.DataFrame({name: table[column] for name, column in spelled.items()})
        try:
            with np.errstate(all="ignore"):
                return source.get_model_matrix(data, context=functions, na_action="ignore")
        except (formulaic.errors.FormulaicError, ValueError) as error:
            raise InputError(f"--formula cannot be applied: {_first_line(error)}") from error

    spec = evaluated(formulaic.Formula(["1", *written]), values).model_spec
    terms = [
        Term(exprs, tuple(factors[expr] for expr in exprs), span)
        for term, span in spec.term_slices.items()
        if (exprs := tuple(f.expr for f in term.factors)) != ("1",)
    ]
    formula = Formula(values, terms, lambda table: np.asarray(evaluated(spec, table), float))
    matrix = formula.matrix_of(values)
    for term in (term for term in terms if not np.isfinite(matrix[:, term.span]).all()):
        raise InputError(f"{term.name} is no number for some library. For a 0, use log1p().")
    return formula


def names_in(text: str) -> set[str]:
    """In lower case, all that could be a column in a formula."""
    return {name.strip("`").casefold() for name in re.findall(r"`[^`]+`|[\w.]+", text)}


def _terms(text: str) -> list[Any]:
    """Without the intercept, which every model has."""
    import formulaic

    left, _, right = text.rpartition("~")
    example = 'such as "~ donor + condition"'
    if "|" in right:
        raise UsageError(f"--formula has no random effects. Name the column itself, {example}.")
    if left.strip() or len(text) > _LONGEST:
        raise UsageError(f"--formula takes the design's columns after a ~, {example}.")
    try:
        terms = [term for term in formulaic.Formula(right) if term.degree]
    except (formulaic.errors.FormulaicError, SyntaxError, ValueError) as error:
        raise UsageError(f"--formula cannot be read: {_first_line(error)} {_QUOTING}") from error
    if not terms:
        raise UsageError(f"--formula names no column. Give one {example}.")
    return terms


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def _named_in(expression: str) -> str:
    call = _CALL.fullmatch(expression)
    return call["column"].strip("`") if call else expression


def _column_of(factor: Any, known: Collection[str]) -> str:
    if factor.eval_method.value != "lookup" and not _CALL.fullmatch(factor.expr):
        raise UsageError(
            f'--formula has "{factor.expr}". It takes columns, and {_FUNCTIONS}. {_QUOTING}'
        )
    name = _named_in(factor.expr)
    for column in sorted(known, key=lambda column: column != name):
        if column.casefold() == name.casefold():
            return column
    hint = suggestion(name, known)
    if any(name in column.split("-") for column in known):
        hint += f" {_QUOTING}"
    raise InputError(f'--formula names "{name}", but the design has no such column.{hint}')


def _stem(column: str) -> str:
    """Of "Patient ID", "patient"."""
    return re.sub(r"[ _.-]?(id|no|number|name|code)$", "", column.casefold())


def names_donors(column: str) -> bool:
    return _stem(column) in _DONORS


def is_label(cells: pd.Series) -> bool:
    return isinstance(cells.dtype, pd.CategoricalDtype)


def is_empty(cells: pd.Series) -> pd.Series:
    return cells.isna() | (cells == "")


def _typed(sheet: pd.DataFrame, name: str, as_label: bool) -> pd.Series:
    """Numbers if all its cells are, or else categories in the order that they come."""
    cells = sheet[name].astype(str).mask(is_empty(sheet[name]), "")
    names_things = as_label or _stem(name) in ("", *_LABELS)
    missing = (cells == "") | (cells.str.fullmatch(r"NA|#?N/A|NaN") & (name != "condition"))
    if missing.any():
        raise InputError(f'"{sheet["sample"][missing].iloc[0]}" has no {name}, or more than one.')
    numbers = pd.to_numeric(cells.str.replace(",", "."), errors="coerce")
    if not names_things and np.isfinite(numbers).all():
        with_commas = cells[cells.str.contains(",")]
        if len(with_commas) and with_commas.str.fullmatch(r"-?[1-9]\d{0,2},\d{3}").all():
            raise InputError(
                f'in {name}, the comma of "{with_commas.iloc[0]}" could mark thousands or '
                "decimals. Leave it out, or write a point."
            )
        return numbers.astype(float)
    if not names_things and numbers.notna().mean() > 0.5 and numbers.nunique() > 2:
        raise InputError(
            f'{name} holds numbers, but also "{cells[~np.isfinite(numbers)].iloc[0]}". '
            f"Mend that, or write C({name}) to take its values as groups."
        )
    groups = cells.unique()
    for group in groups:
        require_one_spelling(group, groups, name)
    return pd.Series(pd.Categorical(cells, groups), cells.index)
