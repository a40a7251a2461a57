"""The models that come with enhound, and the meaning of `--model`."""

from functools import cache
from pathlib import Path

from enhound.base.errors import InputError, suggestion
from enhound.formats.stored.model_file import read_description, read_model
from enhound.models.model import Candidates, Description, Method, Model

BUNDLED = Path(__file__).parents[2] / "models" / "bundled"


def bundled_files() -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in BUNDLED.glob("*.model")))


def bundled_models(method: Method | None = None) -> list[Description]:
    """The bundled models' headers, in order of name."""
    described = map(read_description, bundled_files().values())
    return [model for model in described if method in (None, model.method)]


def open_model(name_or_path: str | Path, method: Method | None = None) -> Model:
    """The file of that name if there is one, or else the bundled model."""
    name, bundled = str(name_or_path), bundled_files()
    path = Path(name) if Path(name).is_file() else bundled.get(name)
    if path is None:
        raise InputError(
            f'"{name}" is neither a model file nor a bundled model; `enhound models` lists those.'
            + suggestion(name, bundled)
        )
    is_bundled = path.resolve().parent == BUNDLED.resolve()
    model = read_model(path, bundled if is_bundled else None)
    if method not in (None, model.method):
        raise InputError(
            f"this is a {model.method} model, and a {method} model is needed.", name_or_path
        )
    return model


def candidates(method: Method, given: str | Path | None = None) -> Candidates:
    """The models to choose among, given the user's file or bundled name, if any."""
    return Candidates(open_model(given, method) if given else None, _defaults(method), open_model)


@cache
def _defaults(method: Method) -> list[Description]:
    return [model for model in bundled_models(method) if model.settings.get("default")]
