"""A stretch of genome, as in a browser: signal, calls, links, variants and genes."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from enhound.base.marks import mark_name
from enhound.figures.board import Board
from enhound.figures.conditions import Conditions, condition_spans
from enhound.figures.drawing import BLUE, GREY, ORANGE, PALE, SMALL, SMALLEST, plot
from enhound.figures.labels import distinct, inches, is_symbol, round_up, shortened
from enhound.figures.layout import PAGE, round_ticks
from enhound.figures.marks import CEILINGS, UNITS, mark_colour
from enhound.figures.picture import TWO_COLUMNS

# A row is a bin of signal, a call, a link from `start` to `end`, a variant or a gene.
COLUMNS = ["what", "sample", "name", "chrom", "start", "end", "value", "unit"]
SIGNAL, LINK, VARIANT, GENE = "signal", "link", "variant", "gene"
ENHANCER, AT_PROMOTER, SUPER = "enhancer", "at a promoter", "super-enhancer"
OWN_LINKS_UP_TO = 6  # samples; beyond, they share a row
_ROOMY_LANES = 20  # of one mark
_CALLS = {SUPER: "#cc79a7", ENHANCER: ORANGE, AT_PROMOTER: "#999999"}
_GUIDE = "#333333"
_TITLE, _GENE_LINE, _MOST_GENE_LINES, _NAME_LINES = 0.17, 0.19, 8, 3


class Window(NamedTuple):
    chrom: str
    start: int
    end: int
    focus: str = ""  # the gene or variant that was asked for
    guide: int | None = None  # the base that was asked for, or the variant's

    def __str__(self) -> str:
        return f"{self.chrom}:{self.start:,}-{self.end:,}"


@plot
def locus(
    numbers: pd.DataFrame, window: Window, samples: list[str], conditions: Conditions
) -> Axes:
    def rows(*kinds: str) -> pd.DataFrame:
        return numbers[numbers["what"].isin(kinds)]

    lanes = len(rows(SIGNAL).drop_duplicates(["sample", "name"]))
    is_of_gene = bool(window.focus) and window.focus in set(rows(GENE, LINK)["name"])
    browser = _Browser(window, samples, conditions, lanes, is_of_gene)
    browser.ruler()
    for (mark, unit), own in rows(SIGNAL).groupby(["name", "unit"], sort=False):
        browser.signal(str(mark), str(unit), own)
    browser.calls(rows(*_CALLS))
    if len(links := rows(LINK)):
        browser.links(links)
    if len(variants := rows(VARIANT)):
        browser.variants(variants)
    if len(genes := rows(GENE)):
        browser.genes(genes, set(rows(LINK)["name"]))
    browser.name_conditions()
    return browser.board.finished(browser.top + 0.05)


class _Browser:
    """Each part is drawn under the last."""

    def __init__(
        self,
        window: Window,
        samples: list[str],
        conditions: Conditions,
        lanes: int,
        is_of_gene: bool,
    ):
        self.is_of_gene = is_of_gene
        self.window, self.board, self.top = window, Board(TWO_COLUMNS), 0.05
        self.names = dict(zip(samples, distinct(samples), strict=True))
        self.conditions = {
            self.names[sample]: name
            for name, first, end in condition_spans(samples, conditions)
            for sample in samples[first:end]
        }
        self.brackets: list[tuple[str, float, float]] = []  # a condition, its top and its bottom
        self.margin = inches(list(self.conditions.values()), SMALL) + 0.1 * bool(self.conditions)
        self.left = max(self.margin + inches(list(self.names.values()), SMALL) + 0.12, 0.55)
        self.right = TWO_COLUMNS - 0.08
        self.call_row = 0.13 if len(samples) <= 20 else 0.072
        room = PAGE - 2.6 - self.call_row * len(samples)
        self.lane = float(np.clip(room / max(1.25 * lanes, 1), 0.072, 0.3))

    def x(self, bases: pd.Series | np.ndarray) -> np.ndarray:
        share = (np.asarray(bases) - self.window.start) / (self.window.end - self.window.start)
        return self.left + (self.right - self.left) * share.clip(0, 1)

    def ruler(self) -> None:
        board, (chrom, start, end, *_), line = self.board, self.window, self.top + 0.17
        ticks = round_ticks(start, end, 6, whole=True)
        ticks = ticks[(ticks >= start) & (ticks <= end)]
        marks = [[(x, line), (x, line - 0.04)] for x in self.x(ticks)]
        board.lines([[(self.left, line), (self.right, line)], *marks], "black")
        board.text(self.left - 0.06, line, chrom, self.left - 0.08, ha="right")
        for x, tick in zip(self.x(ticks), ticks, strict=True):
            if x < self.right - 0.25:
                board.text(x, line - 0.11, f"{tick:,.0f}", ha="center")
        self.top = line + 0.03

    def signal(self, mark: str, unit: str, bins: pd.DataFrame) -> None:
        tops = bins.groupby("sample")["value"].max().fillna(0)
        # Lanes this thin would all be flattened by one sample's spike.
        usual = float(tops.quantile(0.75)) if len(tops) > _ROOMY_LANES else 0
        highest = CEILINGS.get(unit) or round_up(usual) or round_up(tops.max()) or 1
        beyond = " or more" if round(tops.max(), 6) > highest else ""
        self._title(mark_name(mark), f"0 to {highest:g}{beyond}, {UNITS[unit]}")
        for sample, own in bins.groupby("sample", sort=False):
            base = self._row(self.names[str(sample)], self.lane) + self.lane
            shares = own["value"].to_numpy().clip(0, highest) / highest
            edges = self.x(np.r_[own["start"], own["end"].iloc[-1]])
            self.board.lines([[(self.left, base), (self.right, base)]], PALE, 0.3)
            if unit == "methylation":  # as dashes, since a bin without a CpG is not one at 0
                heights = base - 0.85 * self.lane * shares
                dashes = np.c_[
                    edges[:-1], heights, edges[1:], heights, np.full((len(own), 2), np.nan)
                ]
                self.board.lines([dashes.reshape(-1, 2)], mark_colour(mark), 1.2)
            else:
                outline = _skyline(edges, 0.92 * self.lane * np.nan_to_num(shares))
                self.board.shapes([outline * (1, -1) + (0, base)], mark_colour(mark))
            if own["value"].isna().all():
                self.board.text(self.left, base - self.lane / 2, "No data", size=5, color=GREY)

    def calls(self, calls: pd.DataFrame) -> None:
        shown = {kind: colour for kind, colour in _CALLS.items() if (calls["what"] == kind).any()}
        self._title("Calls", "" if shown else "none", shown)
        for sample, name in self.names.items():
            top, own = self._row(name, self.call_row), calls[calls["sample"] == sample]
            for kind, boxes in own.groupby("what", sort=False):
                above, height = (0.76, 0.16) if kind == SUPER else (0.14, 0.58)
                place = top + above * self.call_row, height * self.call_row
                self.board.boxes(
                    self.x(boxes["start"]), self.x(boxes["end"]), *place, shown[str(kind)]
                )

    def links(self, links: pd.DataFrame) -> None:
        is_focus, focus = links["name"] == self.window.focus, shortened(self.window.focus)
        is_other = ~is_focus & self.is_of_gene
        key = {f"to {focus}": BLUE} if is_focus.any() else {}
        key |= {"to other genes": PALE} if is_other.any() else {}
        lacking = f"; none to {focus}" if is_other.all() else ""
        self._title("Links", f"wider with the score{lacking}", key)
        links = links.assign(colour=np.where(is_other, PALE, BLUE))
        links = links.sort_values(["colour", "value"], ascending=[False, True], kind="stable")
        rows = {name: links[links["sample"] == sample] for sample, name in self.names.items()}
        if len(rows) > OWN_LINKS_UP_TO:
            rows = {"Any": links.drop_duplicates(["start", "end"], keep="last")}
        height, angles = 0.32 if len(rows) <= 3 else 0.22, np.linspace(0, np.pi, 25)
        for name, own in rows.items():
            if own.empty:
                middle = self._row(name, self.call_row) + self.call_row / 2
                self.board.text(self.left, middle, "none", size=6, color=GREY)
                continue
            top, arcs = self._row(name, height), []
            for first, last in zip(self.x(own["start"]), self.x(own["end"]), strict=True):
                depth = min(0.05 + 0.15 * abs(last - first) ** 0.5, height - 0.04)
                across = first + (last - first) * (1 - np.cos(angles)) / 2
                arcs.append(np.c_[across, top + 0.01 + depth * np.sin(angles)])
            self.board.lines(arcs, list(own["colour"]), 0.25 + own["value"].to_numpy())

    def variants(self, variants: pd.DataFrame) -> None:
        """Those that are named have a line down to their name."""
        variants = self._focus_first(variants)
        places, top, lines = self.x(variants["start"]), self.top + _TITLE, _Lines(_NAME_LINES)
        leaders = []
        for x, name in zip(places, map(shortened, variants["name"]), strict=True):
            half = inches([name], 6) / 2
            middle = min(x, self.right - half)
            if name != "." and (line := lines.hang(middle - half, middle + half, x)) is not None:
                self._name(middle, top + 0.15 + 0.1 * line, name)
                leaders.append([(x, top + 0.07), (x, top + 0.1 + 0.1 * line)])
        self.board.boxes(places, places, top, 0.07, "black")
        self.board.lines(leaders, GREY, 0.3)
        is_partial = 0 < len(leaders) < len(variants)
        self._title("Variants", f"{len(leaders)} of {len(variants):,} named" if is_partial else "")
        self.top += 0.11 + 0.1 * len(lines)

    def genes(self, genes: pd.DataFrame, linked: set[str]) -> None:
        """`unit` is the strand, and `value` the TSS."""
        top, lines, hidden = self.top + _TITLE, _Lines(_MOST_GENE_LINES), 0
        has_symbol = genes["name"].map(is_symbol)
        is_needed = genes["name"].isin({*linked, self.window.focus}) | (not has_symbol.any())
        bare = int((~has_symbol & ~is_needed).sum())
        genes = self._focus_first(pd.concat([genes[has_symbol], genes[~has_symbol & is_needed]]))
        places = (self.x(genes[side]) for side in ("start", "end", "value"))
        for gene, left, right, tss in zip(genes.to_dict("records"), *places, strict=True):
            name = shortened(gene["name"])
            half = inches([name], 6) / 2
            middle = min((left + right) / 2, self.right - half)
            if (line := lines.take(min(left, middle - half), max(right, middle + half))) is None:
                hidden += 1
                continue
            y = top + _GENE_LINE * line + 0.03
            colour = BLUE if gene["name"] == self.window.focus else GREY
            self.board.boxes(left, right, y - 0.012, 0.024, colour)
            if way := {"+": 0.05, "-": -0.05}.get(gene["unit"]):
                at = tss if self.left < tss < self.right else middle
                self.board.shapes([[(at, y - 0.035), (at + way, y), (at, y + 0.035)]], colour)
            self._name(middle, y + 0.09, name, style="italic")
        notes = {
            f"{hidden:,} more have no room": hidden,
            f"{bare:,} with no symbol not shown": bare,
        }
        self._title("Genes", "; ".join(note for note, count in notes.items() if count))
        self.top += _GENE_LINE * len(lines)

    def name_conditions(self) -> None:
        for name, top, bottom in self.brackets:
            ends = [(self.margin, top + 0.015), (self.margin, bottom - 0.015)]
            self.board.lines([ends], "black", 0.7)
            self.board.text(self.margin - 0.04, (top + bottom) / 2, name, ha="right")

    def _focus_first(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.sort_values("name", key=lambda n: n != self.window.focus, kind="stable")

    def _name(self, x: float, y: float, name: str, **style: str) -> None:
        weight = "bold" if name == shortened(self.window.focus) else "normal"
        self.board.text(x, y, name, size=6, ha="center", weight=weight, **style)  # type: ignore[arg-type]

    def _title(self, title: str, note: str = "", key: dict[str, str] | None = None) -> None:
        x, y, title = self.left, self.top + 0.1, shortened(title)
        self.board.text(x, y, title, weight="bold")
        x += inches([title], SMALL) + 0.1
        if note:
            self.board.text(x, y, note, size=6, color=GREY)
            x += inches([note], 6) + 0.05
        for name, colour in (key or {}).items():
            self.board.boxes(x, x + 0.1, y - 0.025, 0.04, colour)
            self.board.text(x + 0.13, y, name, size=6, color=GREY)
            x += inches([name], 6) + 0.2
        self.top += _TITLE

    def _guide(self, height: float) -> None:
        """A piece for each row, which leaves the titles clear."""
        if self.window.guide is not None:
            [x] = self.x(np.array([self.window.guide + 0.5]))
            self.board.lines([[(x, self.top), (x, self.top + height)]], _GUIDE, 0.4)

    def _row(self, name: str, height: float) -> float:
        size = float(np.clip(round(65 * height), SMALLEST, SMALL))
        self.board.text(self.left - 0.06, self.top + height / 2, name, size=size, ha="right")
        self._guide(height)
        if condition := self.conditions.get(name):
            goes_on = self.brackets and self.brackets[-1][::2] == (condition, self.top)
            top = self.brackets.pop()[1] if goes_on else self.top
            self.brackets.append((condition, top, self.top + height))
        self.top += height
        return self.top - height


def _skyline(edges: np.ndarray, heights: np.ndarray) -> np.ndarray:
    changes = np.r_[0, np.flatnonzero(np.diff(heights)) + 1]
    return np.c_[edges[np.r_[changes, -1]].repeat(2), np.r_[0, heights[changes].repeat(2), 0]]


class _Lines:
    """Lines of things that must not touch."""

    def __init__(self, most: int):
        self._taken: list[list[tuple[float, float]]] = [[] for _ in range(most)]

    def __len__(self) -> int:
        return sum(map(bool, self._taken))

    def take(self, left: float, right: float) -> int | None:
        for number, spans in enumerate(self._taken):
            if all(right + 0.06 < first or last + 0.06 < left for first, last in spans):
                spans.append((left, right))
                return number
        return None

    def hang(self, left: float, right: float, thread: float) -> int | None:
        """As `take`, for a thing on a thread that must pass the lines above it."""
        for number, spans in enumerate(self._taken):
            if all(right + 0.03 < first or last + 0.03 < left for first, last in spans):
                spans.append((left, right))
                for above in self._taken[:number]:
                    above.append((thread, thread))
                return number
            if any(first < thread < last for first, last in spans):
                break
        return None
