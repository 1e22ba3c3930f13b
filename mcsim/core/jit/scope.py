"""What the names in a `@fast` game stand for, and the making of its translated functions."""

import ast
import builtins
import dataclasses
import enum
import inspect
from types import FunctionType, ModuleType
from typing import Any

from numba.extending import register_jitable

from mcsim.core.jit import machine
from mcsim.core.jit.python import shapes
from mcsim.core.jit.python.checked import OPTIONS
from mcsim.core.jit.python.kinds import Items
from mcsim.core.jit.syntax import OURS, UnsupportedError, call, expression, said

UNKNOWN = object()


@dataclasses.dataclass
class Scope:
    """A function that is being translated: the author's own, or a piece of it."""

    origin: FunctionType
    name: str = ""
    variables: set[str] = dataclasses.field(default_factory=set)
    inner: dict[str, ast.FunctionDef] = dataclasses.field(default_factory=dict)


class Namespace:
    """The names that the translated functions of one game share. `position` is its Numba type."""

    def __init__(self, game: Any, position: Any) -> None:
        self.game, self.position = game, position
        self.names: dict[str, Any] = {"__name__": __name__}
        self.origins: list[FunctionType] = []  # The author's function behind each "<fast N>".
        self.scopes: list[Scope] = []
        self._constants: dict[Any, tuple[Any, str]] = {}

    @property
    def scope(self) -> Scope:
        return self.scopes[-1]

    def place(self, node: Any = None) -> str:
        """How an error names where it happened. A line's number would go stale in the cache."""
        name = self.scope.origin.__qualname__.rpartition("<locals>.")[2]
        return f"{name}, at {said(node)}" if said(node) else name

    def enter(self, thing: Any) -> str:
        """A new name under which compiled code finds `thing`."""
        name = f"{OURS}{len(self.names)}"
        self.names[name] = thing
        return name

    def use(self, function: Any, given: list[Any], where: Any) -> Any:
        """A call of one of the functions in `python`, with arguments that have been translated."""
        return call(self.enter(function), given, where)

    def define(self, tree: ast.FunctionDef, is_recursive: bool = False) -> Any:
        """Run a translated `def`, and tell Numba of the function."""
        self.origins.append(self.scope.origin)
        module = ast.fix_missing_locations(ast.Module([tree], []))
        exec(compile(module, f"<fast {len(self.origins) - 1}>", "exec"), self.names)
        function = self.names[tree.name]
        # Machine code is linked by name, so no two versions of a game may share one.
        function.__qualname__ = f"{tree.name}_{self.position.instance_class.__name__}"
        function.place = self.place()
        if is_recursive:
            machine.subroutine(function, OPTIONS | {"forceinline": False})
        else:
            # Copying a long function into every caller makes compiling slow, and gains little.
            loops = sum(isinstance(node, ast.For | ast.While) for node in ast.walk(tree))
            is_short = loops == 0 or not any(isinstance(each, Items) for each in self.position)
            register_jitable(**OPTIONS | {"forceinline": is_short})(function)
        return function

    def member(self, name: str) -> Any:
        """The game's own method, property or constant of that name."""
        return UNKNOWN if name in self.game._fields else vars(self.game).get(name, UNKNOWN)

    def value(self, node: ast.AST) -> Any:
        """What `node` stands for, if that is the same in every position."""
        function = self.scope.origin
        match node:
            case ast.Name(name) if name not in self.scope.variables:
                cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
                outer = {each: cell.cell_contents for each, cell in cells}
                known = (self.scope.inner, outer, function.__globals__, vars(builtins))
                return next((names[name] for names in known if name in names), UNKNOWN)
            case ast.Call(ast.Name("type") as kind, [ast.Name()]) if self.value(kind) is type:
                return self.game
            case ast.Attribute(attr="__class__"):
                return self.game
            case ast.Attribute(owner, name):
                value = self.value(owner)
                if value is self.game or isinstance(value, ModuleType | enum.EnumType):
                    return getattr(value, name, UNKNOWN)
                member = self.member(name)
                is_data = not callable(member) and not inspect.isdatadescriptor(member)
                if is_data and isinstance(owner, ast.Name) and not hasattr(member, "__get__"):
                    return member
        return UNKNOWN

    def constant(self, value: Any, node: Any) -> Any:
        """An expression that gives `value` in compiled code."""
        is_position = type(value) is self.game
        try:
            if value is None or type(value) in (bool, int, float):
                shapes.type_of(value)
                return ast.copy_location(ast.Constant(value), node)
            key = value if type(value) is str else id(value)
            if key not in self._constants:
                made = shapes.constant(value, self.position if is_position else None)
                self._constants[key] = value, self.enter(made)  # Kept alive, it keeps its id.
        except ValueError as error:
            raise UnsupportedError(node, f"{said(node) or 'A default'} {error}") from None
        return expression(f"{self._constants[key][1]}()", node)
