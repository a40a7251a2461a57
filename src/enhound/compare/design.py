"""Which libraries are compared, and the model of their levels."""

import itertools
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from enhound.base.errors import (
    SAMPLES_SHOWN,
    InputError,
    UsageError,
    require_one_spelling,
    suggestion,
)
from enhound.base.marks import ACTIVITY_MARK, OPEN_CHROMATIN
from enhound.base.options import Option, Settings
from enhound.compare.formula import (
    Formula,
    Term,
    is_empty,
    is_label,
    names_donors,
    names_in,
    parse_formula,
    sum_of_factors,
)
from enhound.compare.hypothesis import contrasts_of, pooled_model, split_matrix
from enhound.compare.model import (
    Codes,
    Floats,
    Model,
    averaging,
    indicators,
    spans,
)

COMPARED_MARKS = (ACTIVITY_MARK, *OPEN_CHROMATIN)
REST = "rest"
LIBRARY_OF = "library_of"  # the design's column that names the sample of the samplesheet
_BOOKKEEPING = ("sample", "replicate", "size_factor", "background", LIBRARY_OF)
_TRAITS = ("sex", "gender", "age")  # never mere names for the groups
_MOST_STEPS = 12  # a number with more values than this is shown in thirds

Kind = Literal["contrast", "groups", "trend", "interaction"]


ChangeFdr = Annotated[float, Option("False discovery rate of the gained and lost regions.", 0, 1)]


class CompareSettings(Settings):
    change_fdr: ChangeFdr = 0.05
    change_scaling: Annotated[
        Literal["unchanged", "loess"],
        Option(
            "Scale libraries on the unchanged regions, or by a curve over depth, which can remove "
            "real changes."
        ),
    ] = "unchanged"
    libraries_as_given: Annotated[
        bool, Option("Keep a library that looks failed, and size factors that look upside down.")
    ] = False


@dataclass(frozen=True)
class Question:
    """A `contrast` such as "ko:wt", or a term to `test`, which by default is the formula's last."""

    contrast: str = ""
    test: str = ""
    formula: str = ""


@dataclass(frozen=True, eq=False)
class Design:
    question: Question
    kind: Kind
    term: str  # that is tested
    sheet: pd.DataFrame  # the libraries that are compared
    groups: "pd.Categorical[str]"  # of each library
    sides: tuple[str, str] | None  # B and A, where one is compared with the other
    model: Model  # of the libraries
    replicates: Codes  # for each library; those of one donor are one replicate
    replicate_model: Model
    unused: list[str]  # columns that differ between the libraries, and that the model lacks
    numeric: list[str]  # columns that the model takes as numbers

    @classmethod
    def of(cls, sheet: pd.DataFrame, question: Question) -> Self:
        """`sheet` has a row a library, which `sample` names."""
        if len(twice := sheet["sample"][sheet["sample"].duplicated()]):
            raise InputError(f'the design lists "{twice.iloc[0]}" twice.')
        sheet, formula = _modelled(sheet.reset_index(drop=True), question)
        if question.contrast:
            term, sides = _contrasted(formula, question.contrast)
        else:
            term, sides = formula.term(question.test) if question.test else formula.last, None
        kind, groups = _kind(formula, term, sides), _groups(sheet, formula, term)
        if len(groups.categories) < 2:
            raise InputError(f"every library has the same {term.name}, so nothing can be tested.")
        if kind == "groups" and len(groups.categories) == 2:
            kind, sides = "contrast", (groups.categories[1], groups.categories[0])
        matrix, contrasts = formula.matrix_of(formula.values), contrasts_of(formula, term, sides)
        untested, tested = split_matrix(matrix, contrasts, formula, term)
        factors = [c.cat.codes.to_numpy(np.intp) for _, c in formula.values.items() if is_label(c)]
        model = Model.of(untested, tested, factors)
        if sides and sides[1] not in groups and not model.spare_libraries and len(sheet) > 2:
            # Without replicates, the other groups stand in for them.
            as_one = sheet[term.columns[0]].where(groups == sides[0], REST)
            return cls.of(sheet.assign(**{term.columns[0]: as_one}), question)

        replicates: Codes = np.arange(len(sheet))
        pooled = model
        for codes in _donors(sheet, formula, term):
            if fewer := pooled_model(untested, tested, factors, codes):
                replicates, pooled = codes, fewer
                break
        unused = [
            str(name)
            for name, cells in sheet.items()
            if name not in formula.values
            and str(name).casefold() not in _BOOKKEEPING
            and _adds_to(pooled, cells, replicates)
            and not any(_match(cells, used) for used in (groups, *formula.values.T.to_numpy()))
        ]
        unused += [
            str(name)
            for name, cells in sheet.items()
            if str(name).casefold() in _TRAITS
            and name not in formula.values
            and _match(cells, groups)
        ]
        numeric = [str(name) for name, cells in formula.values.items() if not is_label(cells)]
        return cls(
            question,
            kind,
            term.name,
            sheet,
            groups,
            sides,
            model,
            replicates,
            pooled,
            unused,
            numeric,
        )

    @property
    def libraries(self) -> list[str]:
        return self.sheet["sample"].tolist()

    @property
    def codes(self) -> Codes:
        """Of each library's group."""
        return self.groups.codes.astype(np.intp)

    @property
    def replicate_codes(self) -> Codes:
        """Of each replicate's group."""
        return self.codes[np.unique(self.replicates, return_index=True)[1]]

    def pooled(self, data: Floats) -> Floats:
        """The sum of each replicate's libraries."""
        return data if self.replicate_model is self.model else indicators(self.replicates).T @ data

    @property
    def has_direction(self) -> bool:
        """Whether one effect is tested, so that a region gains or loses."""
        return self.model.tested.shape[1] == 1

    @property
    def has_lone_donors(self) -> bool:
        """Whether each group is one donor, whose libraries had to stand in for replicates."""
        return not self.why_untestable and any(
            _match(self.sheet[name], self.groups)
            for name in filter(names_donors, _filled(self.sheet))
            if name != self.term
        )

    @property
    def repeated_donors(self) -> list[str]:
        """The formula's columns of donors, if one has several replicates in a group."""
        named = names_in(self.question.formula)
        firsts = np.unique(self.replicates, return_index=True)[1]
        alike = self.sheet.iloc[firsts][[c for c in self.sheet if str(c).casefold() in named]]
        is_repeated = alike.duplicated().any() and not any(map(names_donors, self.term.split(":")))
        return list(filter(names_donors, alike.columns)) if is_repeated else []

    def doubts_of(self, unused: list[str]) -> list[str]:
        """A formula could not take a column whose values each lie within one group."""
        nested = [
            name
            for name in unused
            if pd.Series(self.codes).groupby(self.sheet[name]).nunique().max() == 1
            and self.sheet[name].duplicated(keep=False).all()
        ]
        doubts = [
            f"The groups also differ in {name}, so the changes may be due to that."
            if name.casefold() in _TRAITS
            else f"Libraries of one {name} are tested as if they were independent. If not, "
            "call that column donor."
            for name in nested
        ]
        if others := ", ".join(name for name in unused if name not in nested):
            doubts.append(f"The test does not allow for {others}. To do so, use --formula.")
        return doubts

    @property
    def has_patterns(self) -> bool:
        return not self.sides and len(self.groups.categories) > 2 and not self.why_untestable

    @property
    def title(self) -> str:
        return " against ".join(self.sides) if self.sides else f"by {self.term}"

    @property
    def size_factors(self) -> Floats | None:
        if "size_factor" not in _filled(self.sheet, "size_factor"):
            return None
        column = self.sheet["size_factor"]
        factors = pd.to_numeric(column, errors="coerce").to_numpy(float)
        if len(bad := column[~(np.isfinite(factors) & (factors > 0))]):
            raise InputError(f'a size_factor must be a number above 0, not "{bad.iloc[0]}".')
        return factors

    @property
    def background(self) -> Floats:
        """Each library's fragments outside the regions, or NaN."""
        return self.sheet.reindex(columns=["background"])["background"].to_numpy(float)

    @property
    def why_untestable(self) -> str:
        """Empty if the libraries can show how much replicates vary."""
        if self.model.spare_libraries:
            return ""
        is_single = len(self.groups) == len(self.groups.categories)
        lack = "each group has one library" if is_single else "the design leaves no replicate"
        return f"there are fold changes but no p-values: {lack}, so chance cannot be measured."

    def without(self, libraries: Collection[str]) -> "Design":
        kept = self.sheet[~self.sheet["sample"].isin(libraries)]
        return Design.of(kept, self.question) if libraries else self


def _modelled(sheet: pd.DataFrame, question: Question) -> tuple[pd.DataFrame, Formula]:
    """Without a formula, a contrast of two conditions uses only their libraries."""
    if (question.contrast and question.test) or question == Question():
        raise UsageError("Give either --contrast B:A or --test TERM.")
    if question.formula:
        return sheet, parse_formula(question.formula, sheet)
    if "condition" not in sheet or is_empty(sheet["condition"]).all():
        raise InputError("the design has no condition. Add that column, or give --formula.")
    if question.contrast:
        known = list(sheet["condition"].unique())
        b, a = _sides(question.contrast, known, "condition")
        if a in known:
            sheet = sheet[sheet["condition"].isin([a, b])].reset_index(drop=True)
    batch = ["batch"] if "batch" in _filled(sheet, "batch") else []
    return sheet, sum_of_factors(sheet, [*batch, "condition"])


def _filled(sheet: pd.DataFrame, all_or_none: str = "") -> list[str]:
    """The columns that every library has a value in."""
    empty = {str(name): is_empty(cells) for name, cells in sheet.items()}
    if all_or_none in empty and empty[all_or_none].any() and not empty[all_or_none].all():
        name = sheet["sample"][empty[all_or_none]].iloc[0]
        raise InputError(f'"{name}" has no {all_or_none}, but others have one.')
    return [name for name in empty if not empty[name].any()]


def _donors(sheet: pd.DataFrame, formula: Formula, term: Term) -> Iterator[Codes]:
    """Codes that join the libraries of a donor within a group, and then those of a sample.

    A donor that the formula names has a level of its own instead, and is joined with no other.
    """
    filled = _filled(sheet)
    apart = list(dict.fromkeys([*term.columns, *filter(names_donors, formula.values.columns)]))
    for column in [*filter(names_donors, filled), LIBRARY_OF]:
        if column in filled and column not in formula.values:
            codes = sheet.groupby([column, *apart], sort=False).ngroup().to_numpy(np.intp)
            if codes.max() + 1 < len(sheet):
                yield codes


def _adds_to(model: Model, cells: pd.Series, replicates: Codes) -> bool:
    """Whether a column could be allowed for: it is no mere name, and not implied by the model."""
    codes = pd.factorize(cells, use_na_sentinel=False)[0]
    is_text = pd.to_numeric(cells, errors="coerce").isna().any()
    is_name = codes.max() >= replicates.max() and is_text
    return not is_name and not spans(model.matrix, averaging(replicates) @ indicators(codes))


def _match(cells: pd.Series, others: ArrayLike) -> bool:
    """Whether two columns part the libraries in the same way."""
    return np.array_equal(pd.factorize(cells)[0], pd.factorize(np.asarray(others))[0])


def _contrasted(formula: Formula, contrast: str) -> tuple[Term, tuple[str, str]]:
    """The term whose groups a contrast names: `condition` if it has them, or else another."""
    terms = [
        t for t in formula.terms if len(t.columns) == 1 and is_label(formula.values[t.columns[0]])
    ]
    if not terms:
        raise InputError("--contrast compares groups, but --formula has none. Use --test.")

    def merit(term: Term) -> tuple[int, bool]:
        known = list(formula.values[term.columns[0]].cat.categories)
        named = sum(name in known for name in split_contrast(contrast, known))
        return named, term.columns[0] == "condition"

    term = max(reversed(terms), key=merit)
    column = term.columns[0]
    return term, _sides(contrast, list(formula.values[column].cat.categories), column)


def _sides(contrast: str, known: list[str], column: str) -> tuple[str, str]:
    b, a = split_contrast(contrast, [*known, REST])
    for name in (b,) if a == REST else (b, a):
        if name not in known:
            hint = suggestion(name, known) or f" It holds {', '.join(known[:SAMPLES_SHOWN])}."
            hint = f" Write {a}:{REST}." if name == REST else hint
            raise InputError(f'no library has the {column} "{name}".{hint}')
        require_one_spelling(name, set(known) - {b, a}, column)
    if a == b:
        raise InputError(f'"{a}" cannot be compared with itself.')
    return b, a


def split_contrast(contrast: str, conditions: Collection[str]) -> tuple[str, str]:
    """B and A of `B:A`, either of which may itself hold a colon."""
    splits = [(contrast[:at], contrast[at + 1 :]) for at, c in enumerate(contrast) if c == ":"]
    if not splits:
        raise UsageError("--contrast takes two conditions as B:A, such as treated:control.")
    return max(splits, key=lambda pair: sum(name in conditions for name in pair))


def _kind(formula: Formula, term: Term, sides: tuple[str, str] | None) -> Kind:
    if sides:
        return "contrast"
    if len(term.columns) > 1:
        return "interaction"
    return "groups" if is_label(formula.values[term.columns[0]]) else "trend"


def _groups(sheet: pd.DataFrame, formula: Formula, term: Term) -> "pd.Categorical[str]":
    """The libraries that are alike in the term's columns."""
    parts = [_steps(sheet, name, formula.values[name]) for name in dict.fromkeys(term.columns)]
    order = ["_".join(names) for names in itertools.product(*(p.categories for p in parts))]
    names = ["_".join(cells) for cells in zip(*parts, strict=True)]
    return pd.Categorical(names, list(dict.fromkeys(order))).remove_unused_categories()


def _steps(sheet: pd.DataFrame, name: str, values: pd.Series) -> "pd.Categorical[str]":
    """A column's groups. A number's are in rising order, under their conditions if they match."""
    if is_label(values):
        return pd.Categorical(values)
    if values.nunique() > _MOST_STEPS:
        thirds = np.ceil(3 * values.rank(method="dense") / values.nunique()).astype(int) - 1
        return pd.Categorical.from_codes(
            thirds, pd.Index([f"{third}_{name}" for third in ("low", "middle", "high")])
        )
    names = values.map(lambda value: f"{name}_{value:g}")
    if "condition" in _filled(sheet):
        pairs = len(set(zip(values, sheet["condition"], strict=True)))
        if pairs == values.nunique() == sheet["condition"].nunique():
            names = sheet["condition"]
    return pd.Categorical(names, names[values.sort_values(kind="stable").index].unique())
