"""The model file: plain arrays under a JSON header, all checked on loading."""

import dataclasses
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

import numpy as np

from enhound.base.errors import InputError
from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.formats.text.output import json_text
from enhound.models.checks import ModelError, require, require_feature_count
from enhound.models.forest import Forest
from enhound.models.linear import Linear
from enhound.models.model import Card, Classifier, Description, Feature, Method, Model
from enhound.models.svm import Svm

KIND = "model"
VERSION = 1
MAX_BYTES = 100_000_000
MAX_PARTS = 1000

# A classifier is stored as its dataclass fields, so renaming one changes the file format.
CLASSIFIERS: dict[str, type[Classifier]] = {"forest": Forest, "linear": Linear, "svm": Svm}


def kind_of(classifier: Classifier) -> str:
    return type(classifier).__name__.lower()


def write_model(model: Model, path: Path, lender: Model | None = None) -> None:
    """Equal models give equal bytes. A bundled one leaves out what its `lender` holds too."""
    lent = lender.classifiers if lender else {}
    own = {name: part for name, part in model.classifiers.items() if part is not lent.get(name)}
    header = describe(model) | {
        "classifiers": {name: kind_of(part) for name, part in own.items()},
        "arrays": list(model.arrays),
        **({"lender": lender.name} if lender else {}),
    }
    arrays = {f"arrays/{name}": array for name, array in model.arrays.items()} | {
        f"classifiers/{name}/{field.name}": np.asarray(getattr(classifier, field.name))
        for name, classifier in own.items()
        for field in dataclasses.fields(classifier)
        if getattr(classifier, field.name) is not None
    }
    # Training must fail now rather than leave a file that no one can open.
    _description(header)
    size = sum(array.nbytes + 128 for array in arrays.values()) + 2 * len(json_text(header))
    require(size <= MAX_BYTES, f"it takes {size:,} bytes (limit: {MAX_BYTES:,}); use fewer trees")
    with ArchiveWriter.create(path, KIND, VERSION, compression=zipfile.ZIP_DEFLATED) as archive:
        archive.header.update(header)
        for name, array in arrays.items():
            archive.add(name, _numbers(array, name))


def describe(model: Description) -> dict[str, Any]:
    return {
        "name": model.name,
        "method": model.method,
        "features": [dataclasses.asdict(feature) for feature in model.features],
        "settings": model.settings,
        "card": dataclasses.asdict(model.card),
    }


def read_description(path: Path) -> Description:
    """Read the header alone."""
    with _open(path) as archive:
        return _description(archive.header)


def read_model(path: Path, lenders: Mapping[str, Path] | None = None) -> Model:
    """A model that names one of the `lenders` gets from it the classifiers that it lacks."""
    with _open(path) as archive:
        lent = {}
        if lender := str(archive.header.get("lender", "")):
            if not lenders or lender not in lenders:
                raise InputError("a copy of this bundled model is not whole. Give its name.", path)
            lent = read_model(lenders[lender]).classifiers
        return Model(
            **vars(_description(archive.header)),
            classifiers=lent
            | {
                name: _classifier(archive, name, CLASSIFIERS[kind])
                for name, kind in archive.header["classifiers"].items()
            },
            arrays={
                name: _numbers(archive[f"arrays/{name}"], name) for name in archive.header["arrays"]
            },
        )


@contextmanager
def _open(path: Path) -> Iterator[Archive]:
    with Archive(path, KIND, VERSION, max_bytes=MAX_BYTES) as archive:
        try:
            yield archive
        except ModelError as error:
            raise InputError(f"{error}. Copy or train the model again.", path) from error


def _description(header: dict[str, Any]) -> Description:
    def entry(name: str, kind: type) -> Any:
        require(isinstance(header.get(name), kind), f'its header has no valid "{name}"')
        return header[name]

    method = entry("method", str)
    classifiers, arrays = entry("classifiers", dict), entry("arrays", list)
    require(method in get_args(Method), f"its method, {method!r}, is unknown")
    require(classifiers, "it has no classifier")
    for kind in classifiers.values():
        require(str(kind) in CLASSIFIERS, f"its kind of classifier, {kind!r}, is unknown")
    for names in classifiers, arrays:
        require(len(names) <= MAX_PARTS, f"it has over {MAX_PARTS:,} classifiers or arrays")
        for name in names:
            require(
                _is_text(name) and re.fullmatch(r"[^/\\\0]+", name), f"a part is named {name!r}"
            )
        require(len(set(names)) == len(names), "two arrays share a name")
    features = tuple(_texts(Feature, feature) for feature in entry("features", list))
    require_feature_count(len(features))
    require(len({f.name for f in features}) == len(features), "two features share a name")
    require(_is_text(header.get("name")), "it has no name")
    require(_is_text(json_text(entry("settings", dict))), "its settings hold broken text")
    return Description(
        header["name"],
        method,
        features,
        settings=header["settings"],
        card=_texts(Card, header.get("card")),
    )


def _texts(record: type, entries: Any) -> Any:
    """A dataclass whose fields are all text."""
    names = [field.name for field in dataclasses.fields(record)]
    require(
        isinstance(entries, dict) and all(_is_text(entries.get(name)) for name in names),
        f"a {record.__name__.lower()} needs {', '.join(names)} as text",
    )
    return record(*(entries[name] for name in names))


def _is_text(value: Any) -> bool:
    """Text that is safe to print: no terminal escapes, and nothing that UTF-8 cannot hold."""
    return isinstance(value, str) and not re.search(
        "[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", value
    )


def _classifier(archive: Archive, name: str, kind: type[Classifier]) -> Classifier:
    arrays: dict[str, Any] = {}
    for field in dataclasses.fields(kind):
        member = f"classifiers/{name}/{field.name}"
        if member in archive or field.default is dataclasses.MISSING:
            arrays[field.name] = _numbers(archive[member], member)
    return kind(**arrays)


def _numbers(array: np.ndarray, name: str) -> np.ndarray:
    require(array.dtype.kind in "biuf", f"{name} holds {array.dtype}, not numbers")
    return array
