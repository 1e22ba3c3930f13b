"""Finds the source of a running function. A file may have been edited since it was imported."""

import __future__

import ast
import contextlib
import linecache
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from mcsim.core.jit.fingerprint import bare, fingerprints, is_own, read_code


class Sources(dict[str, list[str]]):
    """The lines of the files or cells behind a game, by their names. They are pickled with it."""

    def __init__(self, game: type) -> None:
        self.game, self.found = game, dict[CodeType, list[str]]()
        # Read now what the methods can reach, before a file can be edited.
        reached = list(filter(is_own, map(bare, vars(game).values())))
        for thing in reached:  # The list grows as it is read.
            self[_file_of(thing)]
            for code in _codes(thing.__code__) if isinstance(thing, FunctionType) else ():
                near = filter(is_own, map(bare, map(thing.__globals__.get, code.co_names)))
                reached += [each for each in near if each not in reached]

    def __missing__(self, file: str) -> list[str]:
        return self.setdefault(file, _lines_now(file))

    def __reduce__(self) -> tuple[Any, ...]:
        files = {_file_of(each) for each in filter(is_own, fingerprints(self.game))}
        texts = [(file, self[file]) for file in sorted(files | self.keys())]
        return Sources, (self.game,), None, None, iter(texts)

    def line(self, function: FunctionType, number: int) -> str:
        """A line of the text in which `definition` found `function`."""
        return "".join(self.found.get(function.__code__, [])[number - 1 : number]).strip()

    def definition(self, function: FunctionType) -> ast.FunctionDef | None:
        """The `def` that gives the very bytecode which `function` runs, or None."""
        code, file = function.__code__, _file_of(function)
        # A function that was pickled has forgotten its file, so the others are tried too.
        for lines in (self[file], _lines_now(file), *self.values()):
            with contextlib.suppress(SyntaxError):
                if found := _matching(ast.parse("".join(lines)), code):
                    self.found[code] = lines
                    return found
        return None


def _file_of(thing: Any) -> str:
    is_function = isinstance(thing, FunctionType)
    return thing.__code__.co_filename if is_function else getattr(thing, "__file__", None) or ""


def _lines_now(file: str) -> list[str]:
    linecache.checkcache(file)
    return linecache.getlines(file)


def _matching(module: ast.Module, code: CodeType) -> ast.FunctionDef | None:
    flags = code.co_flags & __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    for statement in module.body:
        named = {
            min([node.lineno, *(each.lineno for each in node.decorator_list)]): node
            for node in ast.walk(statement)
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name
        }
        # A notebook compiles a statement by itself, which can give other bytecode than a file does.
        for whole in (ast.Module([statement], []), module) if named else ():
            for each in _codes(compile(whole, "", "exec", flags, dont_inherit=True)):
                is_named = each.co_name == code.co_name and each.co_firstlineno in named
                if is_named and read_code(each) == read_code(code):
                    return named[each.co_firstlineno]
    return None


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _codes(each)
