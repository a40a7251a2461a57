"""A model: named classifiers, the features they need, and where they came from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from numpy.typing import NDArray

from enhound.models.forest import Forest
from enhound.models.linear import Linear
from enhound.models.svm import Svm

Classifier = Forest | Linear | Svm
Method = Literal["reptile", "gep", "score", "links"]


@dataclass(frozen=True)
class Feature:
    name: str
    unit: str


@dataclass(frozen=True)
class Card:
    """What a user should know before trusting a model."""

    summary: str = ""
    training_data: str = ""
    credit: str = ""
    species: str = ""
    limits: str = ""


@dataclass(frozen=True, eq=False)
class Description:
    """All that a model file's header says: enough to list a model or to choose one."""

    name: str
    method: Method
    features: tuple[Feature, ...]
    settings: dict[str, Any] = field(default_factory=dict, kw_only=True)
    card: Card = field(default=Card(), kw_only=True)

    @property
    def feature_names(self) -> list[str]:
        return [feature.name for feature in self.features]


@dataclass(frozen=True, eq=False)
class Model(Description):
    """`arrays` holds what else the method needs, such as the training background."""

    classifiers: dict[str, Classifier]
    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Candidates:
    """The model that the user gave, if any, and the default ones, which `load` opens by name."""

    given: Model | None
    defaults: Sequence[Description]
    load: Callable[[str], Model]
