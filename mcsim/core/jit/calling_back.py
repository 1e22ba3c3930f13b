"""What `core.jit.callback.call_back` is in compiled code."""

from typing import Any

from numba import extending, types
from numba.core import cgutils

from mcsim.core.jit.callback import Callback


class CallbackType(types.Opaque):
    """The address of a `Callback`, which the search's caller keeps alive."""


extending.register_model(CallbackType)(extending.models.OpaqueModel)
extending.typeof_impl.register(Callback)(lambda _value, _context: CallbackType("Callback"))
extending.unbox(CallbackType)(lambda _kind, address, _c: extending.NativeValue(address))


@extending.intrinsic
def _call(_: Any, callback: Any, state: Any) -> Any:
    def write(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        python = context.get_python_api(builder)
        lock = python.gil_ensure()
        context.nrt.incref(builder, state, values[1])  # The next line counts one user fewer.
        fields = python.from_native_value(types.Tuple(list(state)), values[1])
        result = python.call_function_objargs(values[0], [fields])
        python.decref(fields)
        python.decref(result)
        python.gil_release(lock)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
            context.call_conv.return_exc(builder)  # The function's error goes to the caller.
        return cgutils.true_bit

    return types.boolean(callback, state), write


def code_for(callback: Any, state: Any) -> Any:
    """The function to compile, given the types of the arguments."""
    if callback == types.none:
        return lambda callback, state: False
    return lambda callback, state: _call(callback, state)
