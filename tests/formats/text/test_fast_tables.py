"""The fast ways to read and write text, each beside the plain one."""

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from enhound.base.errors import InputError
from enhound.formats.text import fast_rows, reading, tables

FLOATS = st.floats(width=32) | st.sampled_from([0.0, -0.0, 1e-7, 123456.5])
WORDS = st.text("ab é,\t\"\n'", max_size=3) | st.text("abc", max_size=2)
CELLS = {
    "float64": FLOATS,
    "float32": FLOATS,
    "Float64": FLOATS | st.none(),
    "int64": st.integers(-(2**62), 2**62),
    "Int64": st.integers(-5, 5) | st.none(),
    "bool": st.booleans(),
    "str": WORDS | st.none(),
    "category": st.sampled_from(["chr1", "chr2", None]),
    "object": WORDS | FLOATS | st.integers() | st.none(),
}


@settings(max_examples=200)
@given(st.data(), st.lists(st.sampled_from(list(CELLS)), min_size=1, max_size=3), st.booleans())
def test_tables_are_written_as_pandas_writes_them(tmp_path, monkeypatch, data, kinds, header):
    monkeypatch.setattr(fast_rows, "CHUNK", 2)
    count = data.draw(st.integers(0, 5))
    table = pd.DataFrame(
        {
            f"c{number}": pd.Series([data.draw(CELLS[kind]) for _ in range(count)], dtype=kind)
            for number, kind in enumerate(kinds)
        }
    )
    tables.write_table(table, tmp_path / "table", header=header)
    plain = table.to_csv(sep="\t", index=False, header=header, na_rep="NA", float_format="%.6g")
    assert (tmp_path / "table").read_bytes().decode() == plain


LINES = ["chr1\t5\t9", "tig1\t1\t2", "b\t3\t4", " é\t3\t4", "", " \t", ",,", "# a", '"#a"']


@given(st.lists(st.sampled_from([*LINES, "track name=a", "browser x"]), max_size=8), st.booleans())
def test_the_rows_with_data_are_those_found_line_by_line(tmp_path, lines, is_ended):
    (tmp_path / "rows").write_text("\n".join(lines) + "\n" * is_ended)
    plain, found = list(reading.lines(tmp_path / "rows")), reading._all_rows(tmp_path / "rows")
    assert list(zip(found.lines, found.content.decode().splitlines(), strict=True)) == plain


ROWS = ["x\t1", " y \t 2", "z\t", "\t3", "\t", "", "#x\t1", " #x\t1", "x", "x\t1\t", 'x\t"1"']


@settings(max_examples=200)
@given(st.lists(st.sampled_from(ROWS[:3]) | st.sampled_from(ROWS), max_size=3), st.booleans())
def test_a_regular_table_is_read_as_any_other(tmp_path, monkeypatch, rows, has_title):
    (tmp_path / "table").write_text("\n".join([*["title"] * has_title, "a\tb", *rows]) + "\n")

    def read():
        try:
            table = tables.read_table(tmp_path / "table", ["a", "b"])
        except InputError as error:
            return str(error)
        return table.to_dict("split"), np.array(table.dtypes).tolist()

    fast = read()
    with monkeypatch.context() as patch:
        patch.setattr(tables, "_regular_body", lambda *_: None)
        assert fast == read()
