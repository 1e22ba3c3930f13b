"""Makes compiling quicker, by leaving a search's helpers unfinished until they are part of it.

Left alone, Numba optimises each helper and makes machine code of it, and then does both again
inside every caller. But a helper only ever runs inside a search.
"""

import gc
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.runtime.context import NRTContext


class _Unfinished(JITCodeLibrary):
    """Code that can be linked into other code, and cannot be run by itself."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        return self  # Numba asks it only for `set_env`.

    def set_env(self, name: str, environment: Any) -> None:
        """Do nothing. `Whole` does this, once there is machine code."""


class Part(Compiler):
    """The pipeline for a helper."""

    def define_pipelines(self) -> Any:
        codegen, name = self.state.targetctx.codegen(), self.state.func_id.func_qualname
        self.state.library = _Unfinished(codegen, name)
        return super().define_pipelines()


class PlainCounts(NRTContext):
    """Counts the users of each list with no lock, which makes a game with lists twice as fast.

    Numba locks in case two threads share a list. Those of a `@fast` game never leave their search.
    """

    def _call_incref_decref(self, builder: Any, kind: Any, value: Any, name: str) -> None:
        for _, meminfo in self.get_meminfos(builder, kind, value):
            builder.call(_counter(builder.module, 1 if name == "NRT_incref" else -1), [meminfo])


def _counter(module: Any, change: int) -> Any:
    """The function that changes a count, which is the first word of Numba's record of a list."""
    shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t])
    function = cgutils.get_or_insert_function(module, shape, f"mcsim_count{change + 1}")
    if function.is_declaration:
        function.linkage = "linkonce_odr"
        function.attributes.add("alwaysinline")
        builder, (meminfo,) = ir.IRBuilder(function.append_basic_block()), function.args
        with builder.if_then(cgutils.is_not_null(builder, meminfo)):
            place = builder.bitcast(meminfo, cgutils.intp_t.as_pointer())
            count = builder.add(builder.load(place), cgutils.intp_t(change))
            builder.store(count, place)
            with builder.if_then(cgutils.is_null(builder, count), likely=False):
                free = cgutils.get_or_insert_function(module, shape, "NRT_MemInfo_call_dtor")
                builder.call(free, [meminfo])
        builder.ret_void()
    return function


class Whole(Compiler):
    """The pipeline for a search."""

    def compile_extra(self, func: Any) -> Any:
        was_collecting = gc.isenabled()
        gc.disable()  # Numba makes millions of objects, which would be looked over again and again.
        try:
            result = super().compile_extra(func)
        finally:
            if was_collecting:
                gc.enable()
        # A helper that prints, or words an error, must be told where its Python objects are.
        for environment in result._find_referenced_environments():
            result.library.codegen.set_env(environment.env_name, environment)
        return result
