import pytest
from hypothesis import given
from hypothesis import strategies as st

from enhound.base.errors import InputError
from enhound.formats.annotation.tested_elements import read_elements, read_scores


@pytest.fixture
def table(tmp_path):
    def write(text):
        (tmp_path / "table").write_bytes(text.encode())
        return tmp_path / "table"

    return write


@pytest.mark.parametrize(
    "text",
    [
        "chrom\tstart\tend\tlabel\nchr1\t1000\t2000\t1\nchr_2\t0\t50\t0\n",
        "\ufeffMy screen;;;\r\n\r\nChr;Start;Stop;Active\r\n"
        " chr1 ;1000;2000;Yes\r\n;;;\r\nchr_2;0;50;NO\r\n",
        '#chrom,chromStart,chromEnd,note,CLASS\nchr1,"1,000",2000,"a, b",1.0\nchr_2,0,50,,0.0\n',
        "Position\tClass\t\nchr1_1000_2000\t1\nchr_2_0_50\t0\nchr3_1_2\tNA\n",
        "element\tlabel\nchr1:1,001-2,000\tpositive\nchr_2:1-50\tnegative\n",
        "chrA startA endA chrB startB endB Regulated\n"
        "chr1 1000 2000 x 1 1 FALSE\nchr_2 0 50 x 1 1 FALSE\nchr1 1000 2000 x 2 2 TRUE\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text, table):
    elements = read_elements(table(text))
    assert elements.labels.tolist() == [True, False]
    assert elements.regions.to_numpy().tolist() == [["chr1", 1000, 2000], ["chr_2", 0, 50]]


@given(
    st.dictionaries(
        st.sampled_from(["001", "1", "NA", "é b", "1e3", "TRUE"]), st.booleans(), min_size=1
    ),
    st.sampled_from("\t,;"),
    st.sampled_from([("0", "1"), ("FALSE", "TRUE"), ("inactive", "Active")]),
)
def test_ids_stay_text(table, labels, separator, words):
    rows = [
        ("id", "other", "heart"),
        *((name, "x", words[label]) for name, label in labels.items()),
    ]
    path = table("\n".join(map(separator.join, rows)))
    assert read_elements(path, sample="heart").labels.to_dict() == labels


def test_rows_are_filtered_and_numeric_columns_found(table):
    path = table("id,label,keep,tool,note\n1,1,TRUE,0.5,a\n2,0,no,3,b\n3,0,yes,NA,c\n")
    elements = read_elements(path, where={"KEEP": "true"}, score_columns=None)
    assert elements.columns["tool"].fillna(-1).to_dict() == {"1": 0.5, "3": -1}
    assert "note" not in elements.columns


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,label\na,1\nb,2\n", 'line 3: a label must be 1, 0 or NA, but it is "2"'),
        ("id,heart\na,1\n", "--label-column"),
        ("id,label,class\na,1,0\n", "--label-column"),
        ("id,label\na,\n", "no row has a label"),
        ("label\n1\n", "needs a column id"),
        ("id,label\n,1\n", "line 2: each element needs an id"),
        ("id;label;tool\na;1;1,500\n", "line 2: tool must be a number"),
        ("chr,start,end,label\nchr1,9,5,1\n", "line 2: the end must not be before"),
        ("id,label\nchr1_1_9,1\nchr1_20,0\nchr1_30_40,0\n", "line 3: a position must look like"),
        ("id,chr,start,end,label\na,1,0,5,1\na,2,0,5,0\n", "line 3: an id must not name two"),
    ],
)
def test_a_bad_table_names_its_fault(text, message, table):
    with pytest.raises(InputError, match=message):
        read_elements(table(text), score_columns=None)


def test_an_id_has_one_score(table):
    assert read_scores(table("ID;Score\n001;0,5\n")).to_dict() == {"001": 0.5}
    with pytest.raises(InputError, match="line 3: an id must not repeat"):
        read_scores(table("id,score\na,1\na,0\n"))
