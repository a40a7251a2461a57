"""Models described for people and for programs."""

import json
import textwrap
from typing import Any

from enhound.formats.stored.model_file import describe, kind_of
from enhound.models.forest import Forest
from enhound.models.model import Classifier, Description, Model
from enhound.models.svm import Svm

WIDTH = 100
LABEL_WIDTH = 17


def details(model: Model) -> dict[str, Any]:
    classifiers = {
        name: {"kind": kind_of(part), **_size(part), "importances": part.importances}
        for name, part in model.classifiers.items()
    }
    return describe(model) | {"classifiers": classifiers}


def listing_text(models: list[Description]) -> str:
    """The models under their training data and credit, which most share with others."""
    families: dict[tuple[str, str, str], list[Description]] = {}
    for model in models:
        card = model.card
        families.setdefault((model.method, card.training_data, card.credit), []).append(model)
    lines = []
    for (method, training_data, credit), members in families.items():
        lines += [f"{method.upper()} models"]
        lines += _fields({"Training data": training_data, "Credit": credit})
        indent = max(len(model.name) for model in members) + 4
        lines += ["", *_fields({model.name: model.card.summary for model in members}, indent), ""]
    return "\n".join([*lines, "`enhound models NAME` shows a model's features and limits.\n"])


def details_text(model: Model) -> str:
    card = {name.replace("_", " ").capitalize(): text for name, text in vars(model.card).items()}
    classifiers = {
        name: ", ".join(
            [kind_of(part), *(f"{n:,} {what.replace('_', ' ')}" for what, n in _size(part).items())]
        )
        for name, part in model.classifiers.items()
    }
    sections = {
        f"{model.name} ({model.method.upper()})": card,
        "Features": {feature.name: feature.unit for feature in model.features},
        "Classifiers": classifiers,
        "Settings": {json.dumps(k)[1:-1]: json.dumps(v) for k, v in model.settings.items()},
    }
    return "\n".join(
        "\n".join([title, *_fields(fields), ""]) for title, fields in sections.items() if fields
    )


def _size(classifier: Classifier) -> dict[str, int]:
    size = {"inputs": classifier.feature_count}
    if isinstance(classifier, Forest):
        size |= {"trees": classifier.trees, "splits": len(classifier.features)}
    if isinstance(classifier, Svm):
        size |= {"support_vectors": len(classifier.vectors)}
    return size


def _fields(fields: dict[str, str], indent: int = LABEL_WIDTH) -> list[str]:
    return [
        textwrap.fill(
            text or "-",
            WIDTH,
            initial_indent=f"  {label} ".ljust(indent),
            subsequent_indent=" " * indent,
        )
        for label, text in fields.items()
    ]
