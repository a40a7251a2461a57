"""Each step as one function from files to files, declared in a file of its name."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from enhound.steps.shared.declaration import Step


def load(name: str, package: str = __name__) -> "Step":
    """`wgbs-bin` is `wgbs_bin` in the module of that name."""
    identifier = name.replace("-", "_")
    return getattr(importlib.import_module(f"{package}.{identifier}"), identifier)
