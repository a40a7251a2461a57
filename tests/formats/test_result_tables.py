import pandas as pd
import pytest

from enhound.formats.results.declaration import Column, Table

TABLE = Table(
    "t.tsv",
    "site",
    [
        Column("id", "name", ""),
        Column("gene", "text", ""),
        Column("called_SAMPLE", "flag", ""),
        Column("called_twice", "number", ""),
    ],
)


def test_a_declaration_orders_types_and_guards_the_columns(tmp_path):
    given = {"called_twice": [0.5, None], "called_b": True, "called_a": False}
    given |= {"gene": ["=1", None], "id": ["001", "NA"]}
    TABLE.write(pd.DataFrame(given), path := tmp_path / "t.tsv")
    assert path.read_text().splitlines()[:2] == [
        "id\tgene\tcalled_b\tcalled_a\tcalled_twice",
        "001\t'=1\t1\t0\t0.5",
    ]
    read = TABLE.read(path)
    assert read["id"].tolist() == ["001", "NA"] and read["gene"].fillna("").tolist() == ["=1", ""]


def test_an_undeclared_column_is_not_written(tmp_path):
    with pytest.raises(KeyError, match="no column width"):
        TABLE.write(pd.DataFrame({"id": ["a"], "width": [1]}), tmp_path / "t.tsv")
