"""numba's settings, and where it keeps compiled code."""

import contextlib
import itertools
import os
import platform
from collections.abc import Callable, Mapping
from typing import Any

import numba
from llvmlite import binding
from numba.core import caching

# What each level of x86-64 adds to the one before. NumPy already needs the first.
_X86_LEVELS = {
    "x86-64-v2": "",
    "x86-64-v3": "avx avx2 bmi bmi2 f16c fma lzcnt movbe xsave",
    "x86-64-v4": "avx512bw avx512cd avx512dq avx512f avx512vl",
}
PORTABLE_LEVELS = _X86_LEVELS if platform.machine() == "x86_64" else {"generic": ""}


def portable_level(features: Mapping[str, bool]) -> str:
    """The highest level that a processor with these features can run."""

    def runs(level: str) -> bool:
        return all(map(features.get, PORTABLE_LEVELS[level].split()))

    return list(itertools.takewhile(runs, PORTABLE_LEVELS))[-1]


# numba keeps code for one model of processor, and an image must serve every model.
_PORTABLE = bool(os.environ.get("ENHOUND_PORTABLE_KERNELS"))
if _PORTABLE:
    os.environ.setdefault("NUMBA_CPU_NAME", portable_level(binding.get_host_cpu_features()))
    os.environ.setdefault("NUMBA_CPU_FEATURES", "")
    numba.config.reload_config()


class _BesideSource(caching.InTreeCacheLocator):
    """Even if nothing can be written there. numba alone would fail."""

    def ensure_cache_path(self) -> None:
        with contextlib.suppress(OSError):
            super().ensure_cache_path()


_WRITABLE = [
    caching.UserProvidedCacheLocator,
    caching.InTreeCacheLocator,
    caching.UserWideCacheLocator,
]


class _Places(caching.CompileResultCacheImpl):
    # An image's own code must not be hidden by an empty cache in the user's home.
    _locator_classes = [_BesideSource] if _PORTABLE else [*_WRITABLE, _BesideSource]


class _Cache(caching.FunctionCache):
    _impl_class = _Places

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):  # a full or read-only disk costs only a later compile
            super().save_overload(sig, data)


def compile_lazily(function: Callable[..., Any]) -> Any:
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    compiled: Any = numba.njit(function, **options)
    compiled._cache = _Cache(function)
    return compiled
