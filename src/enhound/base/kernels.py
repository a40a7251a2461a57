"""The decorator that hands a loop to numba."""

import functools
from collections.abc import Callable
from typing import Any


class kernel:
    """Compiled on first use and kept for later runs; it releases the interpreter lock.

    numba itself is imported only then, which spares the steps that call no kernel.
    """

    def __init__(self, function: Callable[..., Any]):
        functools.update_wrapper(self, function)
        self.py_func = function

    @functools.cached_property
    def dispatcher(self) -> Any:
        from enhound.base.compiling import compile_lazily

        return compile_lazily(self.py_func)

    @property
    def _numba_type_(self) -> Any:
        """How numba recognises it when another kernel calls it."""
        return self.dispatcher._numba_type_

    def __call__(self, *arguments: Any) -> Any:
        return self.dispatcher(*arguments)
