"""numba's settings, and where it keeps compiled code."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import caching


class _ReadOnly(caching.InTreeCacheLocator):
    """Beside the source, even if nothing can be written there. numba alone would fail."""

    def ensure_cache_path(self) -> None:
        pass


class _Precompiled(_ReadOnly):
    """Code compiled when an image was built comes before an empty cache in the user's home."""

    def ensure_cache_path(self) -> None:
        if not any(Path(self.get_cache_path()).glob("*.nbi")):
            raise FileNotFoundError


class _Places(caching.CompileResultCacheImpl):
    _locator_classes = [  # noqa: RUF012
        caching.UserProvidedCacheLocator,
        caching.InTreeCacheLocator,
        _Precompiled,
        caching.UserWideCacheLocator,
        _ReadOnly,
    ]


class _Cache(caching.FunctionCache):
    _impl_class = _Places

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):  # a full or read-only disk costs only a later compile
            super().save_overload(sig, data)


def compile_lazily(function: Callable[..., Any]) -> Any:
    compiled: Any = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    compiled._cache = _Cache(function)
    return compiled
