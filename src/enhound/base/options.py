"""Annotations that make a function's signature its command line."""

import dataclasses
import inspect
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import click


@dataclass(frozen=True)
class Option:
    help: str
    minimum: float | None = None
    maximum: float | None = None


class Input(Option):
    """A file that is read."""


class Output(Option):
    """A file or folder that is written."""


@dataclass(frozen=True)
class Rows(Option):
    """Labelled files, given as a sheet after `sheet_flag` or one by one after `row_flag`."""

    sheet_flag: str = ""
    row_flag: str = ""
    label: str = ""


Threads = Annotated[int, Option("Threads to use; all cores by default.", minimum=1)]
Seed = Annotated[int, Option("Seed for random sampling.", minimum=0, maximum=2**32 - 1)]
PATH = click.Path(path_type=Path, readable=False)
REQUIRED = inspect.Parameter.empty


@dataclass(frozen=True)
class Parameter:
    """One flag or positional argument of a step."""

    name: str
    spec: Option
    type: Any  # of a single value
    default: Any
    repeats: bool
    positional: bool
    # The argument, a settings dataclass, that this is a field of.
    settings: tuple[str, Any] | None = None

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def choices(self) -> tuple[Any, ...]:
        return get_args(self.type) if get_origin(self.type) is Literal else ()

    @property
    def click_type(self) -> click.ParamType:
        """What turns text into a value, and checks it."""
        low, high = self.spec.minimum, self.spec.maximum
        if self.choices:
            return click.Choice(self.choices)
        if (low, high) != (None, None):
            ranged: Any = click.IntRange if self.type is int else click.FloatRange
            return ranged(low, high)
        return PATH if self.type is Path else click.types.convert_type(self.type)


def parameters(step: Callable[..., Any]) -> list[Parameter]:
    """A step's parameters, with its settings dataclasses spread into their fields."""
    return list(_parameters(step, None))


def call(step: Callable[..., Any], values: Mapping[str, Any]) -> Any:
    """Call a step with one value for each of its `parameters`; those absent keep their default."""
    arguments = {}
    for name, hint in _hints(step).items():
        if _is_settings(hint):
            arguments[name] = call(hint, values)
        elif name in values:
            arguments[name] = values[name]
    return step(**arguments)


def flattened(*settings: Any) -> dict[str, Any]:
    """The values of settings dataclasses, as `call` takes them."""
    values: dict[str, Any] = {}
    for each in settings:
        for name, value in vars(each).items():
            values |= flattened(value) if _is_settings(type(value)) else {name: value}
    return values


def _hints(owner: Callable[..., Any]) -> dict[str, Any]:
    hints = typing.get_type_hints(owner, include_extras=True)
    return {name: _without_none(hint) for name, hint in hints.items() if name != "return"}


def _is_settings(hint: Any) -> bool:
    return isinstance(hint, type) and dataclasses.is_dataclass(hint)


def _parameters(owner: Callable[..., Any], settings: tuple[str, Any] | None) -> Iterator[Parameter]:
    arguments = inspect.signature(owner).parameters
    for name, hint in _hints(owner).items():
        argument = arguments[name]
        if _is_settings(hint):
            yield from _parameters(hint, (name, hint))
            continue
        kind, *_, spec = get_args(hint)
        kind = _without_none(kind)
        repeats = get_origin(kind) is not Literal and bool(get_args(kind))
        positional = not settings and argument.kind is not argument.KEYWORD_ONLY
        single = get_args(kind)[0] if repeats else kind
        yield Parameter(name, spec, single, argument.default, repeats, positional, settings)


def _without_none(hint: Any) -> Any:
    if get_origin(hint) in (types.UnionType, typing.Union):
        return next(kind for kind in get_args(hint) if kind is not types.NoneType)
    return hint


def paths_in(value: Any) -> list[Path]:
    """The files that an argument names, whether it is a path, a sheet's row or a list of them."""
    if dataclasses.is_dataclass(value):
        value = list(vars(value).values())
    if isinstance(value, list | tuple):
        return [path for item in value for path in paths_in(item)]
    return [value] if isinstance(value, Path) else []
