"""Array types, and the decorators for the loops that do not vectorise."""

import logging
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import binding, ir  # type: ignore[import-untyped]
from numba.core import cgutils, event
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.runtime import rtsys
from numba.extending import intrinsic
from numpy.typing import NDArray

Array = NDArray[Any]
F32 = NDArray[np.float32]
I32 = NDArray[np.int32]
I64 = NDArray[np.int64]
U8 = NDArray[np.uint8]
U64 = NDArray[np.uint64]
Mask = NDArray[np.bool_]

Function = TypeVar("Function", bound=Callable[..., Any])

# Fused multiply-adds but no reordering of sums: a document scores the same in any batch.
_OPTIONS = {"error_model": "numpy", "fastmath": {"contract"}, "no_cfunc_wrapper": True}
# Kernels allocate nothing, so they can do without counting references to arrays.
_OPTIONS["_nrt"] = False

_UNKEPT: set[str] = set()
"""The kernels that each process compiles for itself, as no folder for their code is writable."""


class _QuickLoader(CompileResultCacheImpl):  # type: ignore[misc]
    """Leaves a kernel's bitcode unread, unless another function is compiled that calls it.

    Numba reads all of it only to learn the names that it defines, so it is given just those.
    """

    def rebuild(self, target_context: Any, payload: Any) -> Any:
        (name, kind, (code, bitcode)), function, *rest = payload
        names = function.llvm_func_name, function.llvm_cpython_wrapper_name, function.env_name
        stub = binding.parse_assembly("".join(f'@"{each}" = global i8 0\n' for each in names))
        library = name, kind, (code, stub.as_bitcode())
        loaded = super().rebuild(target_context, (library, function, *rest))
        loaded.library._get_module_for_linking = cache(partial(binding.parse_bitcode, bitcode))
        return loaded


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Loads machine code without first importing all that compiling needs, SciPy included."""

    _impl_class = _QuickLoader

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


def kernel(function: Function) -> Function:
    """Compile a loop on first use and keep the machine code on disk.

    Kernels fill arrays that their callers allocate, which keeps compiling short. The kept code
    follows its own file only: after editing an `inline` function, delete the `.nbi` files.
    """
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    try:
        compiled._cache = _QuickCache(function)
    except RuntimeError:
        _UNKEPT.add(function.__qualname__)
    return cast(Function, compiled)


def inline(function: Function) -> Function:
    """Compile a step that only kernels call."""
    return cast(
        Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    )


def _prefetch(typing: Any, array: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(hint, [address, *map(cgutils.int32_t, (0, 3, 1))])  # read, keep, data

    return numba.void(array, numba.int64), generate


prefetch: Callable[[Array, Any], None] = intrinsic(_prefetch)
"""For kernels: start fetching an array's element, by its flat position. Any position is safe.

A model is far larger than the processor's cache, and most time would go in waiting for memory.
"""


@cache
def _announce() -> None:
    when = "on every run, until NUMBA_CACHE_DIR names a writable folder" if _UNKEPT else "once"
    logging.getLogger("keywright").warning(
        "Compiling Keywright for this machine. This takes some seconds and happens %s.", when
    )


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith("keywright."):
            _announce()

    def on_end(self, ended: Any) -> None:
        """Only the start is news."""


event.register("numba:compile", _Announcer())
