"""A function's annotated arguments as a flat list of flags."""

import inspect
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from enhound.base.options import Option, Rows, Settings, Spec, flag_of

REQUIRED = inspect.Parameter.empty


@dataclass(frozen=True)
class Parameter:
    """`name` is the function's, or the field's of `settings`. Users know it by `keyword`."""

    name: str
    keyword: str
    spec: Spec
    type: Any  # of a single value
    default: Any
    repeats: bool
    positional: bool
    settings: Any
    heading: str = ""  # in the command's help
    is_advanced: bool = False

    @property
    def flag(self) -> str:
        return flag_of(self.keyword)

    @property
    def required(self) -> bool:
        return self.default is REQUIRED

    @property
    def choices(self) -> tuple[Any, ...]:
        return get_args(self.type) if get_origin(self.type) is Literal else ()


def parameters(
    owner: Callable[..., Any], depth: int = 0, above: str = "", all_advanced: bool = False
) -> Iterator[Parameter]:
    """Settings are spread into their fields, which stay under the heading `above` them."""
    for name, argument in inspect.signature(owner).parameters.items():
        named = getattr(owner, "headings", {}).items()
        heading = next((title for title, names in named if name in names), above)
        is_advanced = all_advanced or name in getattr(owner, "advanced", ())
        if _is_settings(argument.annotation):
            yield from parameters(
                argument.annotation, depth + 1, heading or "Settings", is_advanced
            )
            continue
        kind, *_, spec = get_args(_without_none(argument.annotation))
        kind = _without_none(kind)
        repeats = get_origin(kind) is not Literal and bool(get_args(kind))
        short = spec.short if isinstance(spec, Option) and depth == 1 else ""
        yield Parameter(
            name,
            spec.sheet_flag if isinstance(spec, Rows) else short or name,
            spec,
            get_args(kind)[0] if repeats else kind,
            argument.default,
            repeats,
            positional=not depth and argument.kind is not argument.KEYWORD_ONLY,
            settings=owner if depth else None,
            heading=heading,
            is_advanced=is_advanced,
        )


def call(function: Callable[..., Any], values: Mapping[str, Any]) -> Any:
    """Call it with the values of its `parameters`; those absent keep their default."""
    arguments = {}
    for name, argument in inspect.signature(function).parameters.items():
        if _is_settings(argument.annotation):
            arguments[name] = call(argument.annotation, values)
        elif name in values:
            arguments[name] = values[name]
    return function(**arguments)


def flattened(settings: Settings) -> dict[str, Any]:
    """Its values, as `call` takes them."""
    values: dict[str, Any] = {}
    for name in inspect.signature(type(settings)).parameters:
        value = getattr(settings, name)
        values |= flattened(value) if isinstance(value, Settings) else {name: value}
    return values


def _is_settings(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Settings)


def _without_none(hint: Any) -> Any:
    if get_origin(hint) in (types.UnionType, typing.Union):
        return next(kind for kind in get_args(hint) if kind is not types.NoneType)
    return hint
