from enhound.formats.annotation.tested_elements import read_elements, read_places, read_scores

TABLES = [
    "id\tchr\tstart\tend\tlabel\tscore\na\tchr1\t1\t9\t1\t0.5\nb\tchr2\t5\t7\tno\tNA\n",
    "Position,Class,score\nchr1_1_9,1,0\nchr1_1_9,0,1\nchr2:1-5,0,1\n",
    "chrA;startA;endA;name;Regulated\n1;0;5;x;TRUE\n1;0;5;y;FALSE\n2;0;5;z;\n",
]


def seeds(folder):
    paths = [folder / f"elements{number}" for number in range(len(TABLES))]
    for path, text in zip(paths, TABLES, strict=True):
        path.write_text(text)
    return paths


def read(path):
    elements = read_elements(path, score_columns=None)
    assert elements.labels.index.is_unique
    read_scores(path)
    read_places(path)
