import io
import json
import pickle
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from enhound.base.errors import InputError
from enhound.formats.stored import catalogue, model_file
from enhound.formats.stored.model_file import read_description, read_model, write_model
from enhound.models.forest import Forest
from enhound.models.linear import Linear
from enhound.models.model import Card, Feature, Model
from enhound.models.splits import NO, SUBTREE, YES
from enhound.models.svm import Svm

# Written by the first release from `tiny_model`. Never write it again: it must stay readable.
FORMAT_1 = Path(__file__).parents[2] / "data" / "format1" / "model"


def tiny_model():
    """One tree says yes if a > 1; the other if a > 0 and b <= 2."""
    forest = Forest(
        np.tile(np.arange(255, dtype=np.float32), (2, 1)),
        np.array([1, 2], np.int32),
        np.array([0, 0, 1], np.uint8),
        np.array([1, 0, 2], np.uint8),
        np.array([3 * NO + YES, 3 * NO + SUBTREE, 3 * YES + NO], np.uint8),
        np.array([0.75, 0.25]),
    )
    return Model(
        "tiny",
        "reptile",
        (Feature("a", "log2 fold change"), Feature("b", "fraction")),
        {
            "region": forest,
            "line": Linear(np.array([1.0, -1.0]), 1.0, np.array([3.0, 1.0])),
            "machine": Svm(np.ones(2), np.full(2, 0.5), np.zeros((1, 2)), np.array([2.0]), -1.0),
        },
        {"background": np.array([[0.5, np.nan]], np.float32)},
        settings={"cutoff": 0.5},
        card=Card("A toy.", "Three made-up rows.", "Nobody, café.", "None", "Only for tests."),
    )


def altered(tmp_path, header=None, members=None):
    """The tiny model's file with other header entries or members; None removes a member."""
    path = tmp_path / "altered"
    with zipfile.ZipFile(FORMAT_1) as source:
        content = {name: source.read(name) for name in source.namelist()}
    content["header.json"] = json.dumps(json.loads(content["header.json"]) | (header or {}))
    for name, array in (members or {}).items():
        del content[f"{name}.npy"]
        if array is not None:
            np.save(stream := io.BytesIO(), array)
            content[f"{name}.npy"] = stream.getvalue()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in content.items():
            archive.writestr(name, data)
    return path


@pytest.fixture
def bundled(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "BUNDLED", tmp_path)
    write_model(tiny_model(), tmp_path / "tiny.model")
    write_model(replace(tiny_model(), name="peaky", method="gep"), tmp_path / "peaky.model")


@pytest.mark.parametrize("fresh", [False, True])
def test_a_file_gives_the_scores_worked_by_hand(fresh, tmp_path):
    write_model(tiny_model(), tmp_path / "fresh")
    model = read_model(tmp_path / "fresh" if fresh else FORMAT_1)
    values = [[0, 1, 3, 3], [1, 1, 1, 3]]
    scores = {name: part.score(values) for name, part in model.classifiers.items()}
    assert scores["region"].tolist() == [0, 0.5, 1, 0.5]
    assert np.allclose(scores["line"], 1 / (1 + np.exp([0, -1, -3, -1])))
    assert np.allclose(scores["machine"], 1 / (1 + np.exp(1 - 2 * np.exp([-0.25, 0, -1, -2]))))
    assert model.classifiers["line"].importances.tolist() == [0.75, 0.25]
    assert model_file.describe(model) == model_file.describe(tiny_model())
    np.testing.assert_array_equal(model.arrays["background"], [[0.5, np.nan]])


def test_a_model_written_again_has_the_same_bytes(tmp_path):
    write_model(tiny_model(), tmp_path / "first")
    write_model(read_model(tmp_path / "first"), tmp_path / "second")
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ({"version": 2}, "newer enhound"),
        ({"kind": "counts"}, "not a model file"),
        ({"method": "other"}, "is unknown"),
        ({"name": "\x1b[2J"}, "no name"),
        ({"settings": []}, '"settings"'),
        ({"card": {}}, "a card needs"),
        ({"features": []}, "0 features"),
        ({"features": [{"name": "a", "unit": "u"}] * 2}, "share a name"),
        ({"classifiers": {}}, "no classifier"),
        ({"classifiers": {"region": ["forest"]}}, "is unknown"),
        ({"classifiers": {"region": "svm"}}, "damaged"),
        ({"arrays": ["background"] * 2}, "share a name"),
        ({"arrays": [[]]}, "a part is named"),
    ],
)
def test_a_bad_header_is_refused(header, message, tmp_path):
    with pytest.raises(InputError, match=f"altered: .*{message}"):
        read_model(altered(tmp_path, header))


@pytest.mark.parametrize(
    ("member", "array", "message"),
    [
        ("region/features", np.array([0, 0, 2], np.uint8), "out of range"),
        ("region/features", np.array([0, 0, -1]), "int64"),
        ("region/features", np.zeros(2, np.uint8), "wrong shape"),
        ("region/children", np.full(3, 8, np.uint8), "do not form trees"),
        ("region/sizes", np.array([4, -1], np.int32), "empty"),
        ("region/sizes", np.array([2, 1], np.int32), "do not form trees"),
        ("region/sizes", np.full(2, 2**31 - 1, np.int32), "limit"),
        ("region/edges", np.zeros((2, 254), np.float32), "wrong shape"),
        ("region/edges", np.full((2, 255), np.nan, np.float32), "missing"),
        ("region/edges", -np.arange(510, dtype=np.float32).reshape(2, -1), "not in order"),
        ("region/levels", None, "damaged"),
        ("line/weights", np.full(2, 1e300), "huge"),
        ("line/intercept", np.array("1"), "not numbers"),
        ("line/intercept", np.array([print], object), "damaged"),
        ("machine/vectors", np.zeros((2, 2)), "wrong shape"),
    ],
)
def test_a_crafted_classifier_is_refused(member, array, message, tmp_path):
    with pytest.raises(InputError, match=f"altered: .*{message}"):
        read_model(altered(tmp_path, members={f"classifiers/{member}": array}))


@pytest.mark.parametrize("content", [b"", pickle.dumps({}), FORMAT_1.read_bytes()[:-30]])
def test_other_files_are_refused(content, tmp_path):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match="not an enhound model"):
        read_model(tmp_path / "file")


def test_the_size_limit_holds_for_reading_and_writing(tmp_path, monkeypatch):
    monkeypatch.setattr(model_file, "MAX_BYTES", 500_000)
    big = np.zeros(500_000, np.uint8)
    with pytest.raises(InputError, match="limit"):
        read_model(altered(tmp_path, members={"arrays/background": big}))
    with pytest.raises(InputError, match="limit"):
        write_model(replace(tiny_model(), arrays={"big": big}), tmp_path / "big")
    assert not (tmp_path / "big").exists()


def test_a_description_needs_only_the_header(tmp_path):
    path = altered(tmp_path, members={"classifiers/region/levels": None})
    assert read_description(path).feature_names == ["a", "b"]


def test_a_model_is_found_by_name_or_by_path(bundled):
    assert [model.name for model in catalogue.bundled_models("gep")] == ["peaky"]
    assert catalogue.open_model("peaky", "gep").name == "peaky"
    assert catalogue.open_model(FORMAT_1).name == "tiny"
    with pytest.raises(InputError, match='Did you mean "peaky"'):
        catalogue.open_model("peaki")
    with pytest.raises(InputError, match="a reptile model is needed"):
        catalogue.open_model("peaky", "reptile")


def test_only_a_bundled_model_borrows_classifiers(bundled, tmp_path):
    lender = tiny_model()
    own = replace(lender.classifiers["line"], intercept=np.array(7.0))
    model = replace(lender, name="borrower", classifiers=lender.classifiers | {"line": own})
    for folder in tmp_path, tmp_path / "elsewhere":
        write_model(model, folder / "borrower.model", lender)
    with zipfile.ZipFile(tmp_path / "borrower.model") as archive:
        assert not any("region" in name for name in archive.namelist())
    parts = catalogue.open_model("borrower").classifiers
    assert list(parts) == list(lender.classifiers)
    assert parts["line"].intercept == 7
    assert parts["region"].score([[0, 1, 3, 3], [1, 1, 1, 3]]).tolist() == [0, 0.5, 1, 0.5]
    with pytest.raises(InputError, match="Give its name"):
        catalogue.open_model(tmp_path / "elsewhere" / "borrower.model")


def test_the_models_command_lists_and_describes(bundled, cli, tmp_path):
    listing = cli("models").stdout
    assert all(text in listing for text in ("tiny", "peaky", "made-up rows", "Nobody, café."))
    assert [model["name"] for model in json.loads(cli("models", "--json").stdout)] == [
        "peaky",
        "tiny",
    ]
    assert "forest, 2 inputs, 2 trees, 3 splits" in cli("models", FORMAT_1).stdout
    cli("models", "tiny", "--json", "--output", tmp_path / "card")
    card = json.loads((tmp_path / "card").read_text())
    assert card["classifiers"]["region"]["importances"] == [0.75, 0.25]
