"""Find active enhancers in WGBS, ChIP-seq and open-chromatin data.

Each command is a function here, with `_` for `-`, and is loaded on first use.
"""

import importlib
import sys
from types import ModuleType
from typing import Any

from enhound.base.errors import InputError, UsageError
from enhound.pipeline import COMMANDS
from enhound.steps.index import STEPS

__version__ = "0.2.0"

_HOMES = {"read_results": "formats.results.run_tables"} | {
    command.replace("-", "_"): f"{package}.{command.replace('-', '_')}"
    for package, commands in {"pipeline": COMMANDS, "steps": STEPS}.items()
    for command in commands
}
__all__ = ["InputError", "UsageError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'enhound' has no attribute {name!r}")
    return getattr(importlib.import_module(f"enhound.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


class _PackageAndCommand(ModuleType):
    @property
    def __wrapped__(self) -> Any:
        return __getattr__(self.__name__.removeprefix("enhound."))

    @property
    def __doc__(self) -> str:  # type: ignore[override]
        return str(self.__wrapped__.__doc__)

    def __reduce__(self) -> Any:
        return __getattr__, (self.__wrapped__.__name__,)

    def __call__(self, *arguments: Any, **flags: Any) -> Any:
        return self.__wrapped__(*arguments, **flags)


class _Root(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        """Importing the package `enhound.report` would otherwise hide the command of that name."""
        if name in _HOMES and isinstance(value, ModuleType):
            value.__class__ = _PackageAndCommand
        super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Root
