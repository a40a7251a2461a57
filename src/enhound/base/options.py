"""The annotations by which a step declares its inputs, outputs and options."""

import dataclasses
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, dataclass_transform, get_args, get_origin

import click

from enhound.base.errors import UsageError
from enhound.base.kinds import Kind

INTERNAL = ".enhound"  # the folder, inside the results, of files that only later steps read


@dataclass(frozen=True)
class Option:
    """A value. `short` is its name in a single step, where `run` needs a longer one."""

    help: str
    minimum: float | None = None
    maximum: float | None = None
    short: str = ""


@dataclass(frozen=True)
class Input:
    """A file that is read. In a run, the step is given the file of this `kind`, if there is one."""

    help: str
    kind: Kind | None = None


class NameOrFile(Input):
    """A file, or the name of a model or an assembly that comes with enhound."""


@dataclass(frozen=True)
class Rows(Input):
    """Labelled files, given as a sheet after `sheet_flag` or one by one after `row_flag`."""

    sheet_flag: str = "input"
    row_flag: str = "file"
    label: str = "mark"
    commented: bool = False  # it takes the rows that start with "#" too, to say that it skips them


@dataclass(frozen=True)
class Output:
    """A file that is written, or a folder if `suffix` ends in a slash.

    A run names it by its sample, mark and `suffix`, puts it in `folder`, and offers it to later
    steps under `kind`. With `parts`, it is the prefix of a file for each.
    """

    help: str
    suffix: str = ""
    kind: Kind | None = None
    folder: str = ""
    parts: tuple[str, ...] = ()

    def files(self, name: str, path: object) -> dict[str, str]:
        """What the output `name` at `path` is made of, each file under a name of its own."""
        return {part.split(".")[0]: f"{path}.{part}" for part in self.parts} or {name: str(path)}


@dataclass(frozen=True)
class ContrastFile:
    """A file that is about two groups, given as B:A FILE."""

    contrast: str
    file: Path


Spec = Option | Input | Output
Paths = list[Path] | None
Texts = list[str] | None
Threads = Annotated[int, Option("Threads to use; all cores by default.", minimum=1)]
Seed = Annotated[int, Option("Seed for random sampling.", minimum=0, maximum=2**32 - 1)]


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def value_type(kind: Any, spec: Spec) -> click.ParamType:
    """What turns text into a value of this type, and checks its limits."""
    if get_origin(kind) is Literal:
        return click.Choice(get_args(kind))
    if isinstance(spec, Option) and (spec.minimum, spec.maximum) != (None, None):
        ranged: Any = click.IntRange if kind is int else click.FloatRange
        return ranged(spec.minimum, spec.maximum)
    if kind is ContrastFile:
        return click.Tuple([str, value_type(Path, spec)])
    if kind is Path:
        return click.Path(path_type=Path, readable=False)
    return click.types.convert_type(kind)


def checked(name: str, kind: Any, spec: Spec, given: object) -> Any:
    """The value that the command line would make of `given`, whichever front end it came from."""
    if kind is ContrastFile:
        if not isinstance(given, tuple | list) or len(given) != 2:
            raise UsageError(f"{flag_of(name)} takes pairs of B:A and a file.")
        return ContrastFile(str(given[0]).strip(), Path(given[1]))
    try:
        value = value_type(kind, spec)(str(given))
    except click.BadParameter as error:
        raise UsageError(f"{flag_of(name)}: {error.message}") from None
    if kind is float and math.isnan(value):
        raise UsageError(f"{flag_of(name)} must be a number.")
    return Path(value) if isinstance(spec, NameOrFile) and Path(value).is_file() else value


@dataclass_transform(frozen_default=True)
class Settings:
    """Options that go together, as a frozen dataclass. Each field is a flag, kept within limits."""

    # Titles in a command's help, each with the fields under it.
    headings: ClassVar[Mapping[str, Collection[str]]] = {}
    # The fields that few users need. Only --help-all lists them, and launch forms hide them.
    advanced: ClassVar[Collection[str]] = ()

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):  # type: ignore[arg-type]
            kind, spec, *_ = *get_args(field.type), None, None
            if isinstance(spec, Option) and (kind in (int, float) or get_origin(kind) is Literal):
                checked(field.name, kind, spec, getattr(self, field.name))
