"""What each mark means to Numba, and the making of machine code. Importing it imports Numba."""

import functools
import operator
from collections.abc import Callable
from typing import Any

import numba
from numba import extending, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.cpython.listobj import ListInstance

from mcsim.core.abilities import Evaluated
from mcsim.core.game import Game
from mcsim.core.jit import calling_back, leaves, vectors
from mcsim.core.jit.cache import Cache
from mcsim.core.jit.fingerprint import METHODS, digest, fingerprints, module_fingerprint
from mcsim.core.jit.parts import Part, Whole
from mcsim.core.recursion import redirected

if numba.config.DISABLE_JIT:
    raise ImportError("NUMBA_DISABLE_JIT is set")

PART = {"no_cfunc_wrapper": True, "pipeline_class": Part}
# Helpers are small, and a call costs more than most of them do.
INLINE = {"forceinline": True, "error_model": "numpy", **PART}

_games: set[type] = set()
_first_seen: dict[Any, str] = {}


def tell(marked: Any) -> None:
    """Make a marked function or game usable in compiled code."""
    match marked.jit_mark:
        case ["game"]:
            _games.add(marked)
        case ["helper"]:
            extending.register_jitable(**INLINE)(marked)
        case ["vectorised"]:
            reordered = {"reassoc", "contract", "nsz", "nnan"}
            extending.register_jitable(**INLINE, fastmath=reordered)(marked)
        case ["subroutine"]:
            subroutine(marked, PART)
        case ["replaceable", function]:

            @functools.wraps(function)
            def choose(state: Any, *rest: Any) -> Any:
                return vars(state.instance_class).get(function.__name__, function)

            extending.overload(marked, INLINE, strict=False)(choose)
        case ["zeros"]:
            extending.overload(marked, INLINE, strict=False)(lambda n: lambda n: _zeros(n))
        case ["rows"]:
            vectors.define(marked, marked.__globals__["WIDTH"])
        case ["leaves"]:
            extending.overload(marked, INLINE, strict=False)(leaves.code_for)
        case ["call_back"]:
            extending.overload(marked, INLINE, strict=False)(calling_back.code_for)
        case ["bit_sets", count, nth]:
            _bit_sets(marked, count, nth)


def dispatcher(search: Callable[..., Any], game: type) -> Any:
    """A copy of `search` that is compiled, or read from the cache, when it is first called."""
    copy = redirected(search, None)
    code = copy.__globals__[search.__name__] = numba.njit(
        copy, nogil=True, error_model="numpy", no_cfunc_wrapper=True, pipeline_class=Whole
    )
    found = fingerprints(game, search, vars(game).get("playout"))
    # After a change in a running process, Numba may still hold parts of the code as it was.
    if all(_first_seen.setdefault(function, key) == key for function, key in found.items()):
        key = digest([module_fingerprint(__name__), INLINE, game.__qualname__, *found.values()])
        code._cache = Cache(f"{game.__name__[:24]}_{search.__name__}", key)
    return code


def subroutine(function: Any, options: dict[str, Any]) -> None:
    """Make `function`, which may call itself, usable in compiled code."""
    copy = redirected(function, None)
    code = numba.njit(copy, error_model="numpy", no_cpython_wrapper=True, **options)
    copy.__globals__[function.__name__] = code
    # Left alone, Numba would compile it again for every literal that a caller passes.
    template, general = code.get_call_template, types.unliteral
    code.get_call_template = lambda given, named: template(tuple(map(general, given)), named)
    function._numba_type_ = types.Dispatcher(code)
    function.machine_code = code  # Numba's type holds it only weakly.


def _attach(name: str) -> None:
    """Let compiled code call the method `name` of every marked game."""

    # Numba reads the arguments from the signature.
    @functools.wraps(getattr(Game, name, None) or getattr(Evaluated, name))
    def choose(state: Any, *rest: Any) -> Any:
        return getattr(state.instance_class, name, None) if state.instance_class in _games else None

    extending.overload_method(types.BaseNamedTuple, name, jit_options=INLINE, strict=False)(choose)


@extending.intrinsic
def _zeros(_: Any, count: Any) -> Any:
    def make(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        made = ListInstance.allocate(context, builder, signature.return_type, values[0])
        made.size = values[0]
        cgutils.memset(builder, made.data, builder.mul(values[0], values[0].type(8)), 0)
        return made.value

    return types.List(types.int64)(types.intp), make


def _bit_sets(members: Any, count: Any, nth: Any) -> None:
    # The cursor of a `for` loop is a pointer to the bits that are still to come.
    cursor = type("BitCursor", (types.SimpleIteratorType,), {})("bit_cursor", types.int64)
    bit_set = type("BitSet", (types.SimpleIterableType,), {})("bit_set", cursor)
    word, primitive = cgutils.ir.IntType(64), extending.models.PrimitiveModel
    extending.register_model(type(bit_set))(lambda all_, kind: primitive(all_, kind, word))
    extending.register_model(type(cursor))(
        lambda all_, kind: primitive(all_, kind, word.as_pointer())
    )

    def retype(kind: Any) -> Any:
        return extending.intrinsic(lambda _, x: (kind(x), lambda _c, _b, _s, values: values[0]))

    def define(operation: Any, how: Any) -> None:
        choose = functools.wraps(how)(lambda bits, *rest: how if bits is bit_set else None)
        extending.overload(operation, INLINE, strict=False)(choose)

    as_set, as_int = retype(bit_set), retype(types.int64)
    extending.overload(members, INLINE, strict=False)(lambda bits: lambda bits: as_set(bits + 0))
    define(len, lambda bits: count(as_int(bits)))
    define(operator.getitem, lambda bits, n: nth(as_int(bits), n))
    define(operator.contains, lambda bits, n: 0 <= n < 63 and (as_int(bits) >> n) & 1 == 1)

    @extending.lower_builtin("getiter", bit_set)
    def begin(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return cgutils.alloca_once_value(builder, values[0])

    @extending.lower_builtin("iternext", cursor)
    @iternext_impl(RefType.UNTRACKED)
    def advance(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
        left = builder.load(values[0])
        result.set_valid(builder.icmp_unsigned("!=", left, word(0)))
        result.yield_(builder.cttz(left, cgutils.false_bit))
        builder.store(builder.and_(left, builder.sub(left, word(1))), values[0])


for _name in METHODS:
    _attach(_name)
# Numba imports most of itself only now, or else in the middle of its first compilation.
numba.core.registry.cpu_target.target_context.refresh()
