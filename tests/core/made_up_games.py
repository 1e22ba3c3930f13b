"""Writes small games at random, and holds each compiled move to the plain one."""

import ast
import random
import runpy
import textwrap

from mcsim.core import jit

GAME = """\
import math
from typing import NamedTuple
from mcsim import fast
TABLE, RAGGED = [3, -1, 4, 1, -5, 9, 2**40], [[1], [], [2, 3, 5]]
PRICES, STEPS = {{"X": 3, "O": -2, ".": 0}}, ((0, 1), (1, -1), (2, 2))
{helpers}
@fast
class Game(NamedTuple):
    a: int = 0
    b: int = 0
    x: float = 0
    flag: bool = False
    row: tuple[int, ...] = ()
    pair: tuple = (0, 0)
    word: str = ""
    left: int = 0
    def player(self): return self.left % 2
    def legal_moves(self): return [move for move in range({count}) if self.left]
    def is_over(self): return self.left == 0
    def score(self, player): return 0.5
    def play(self, move):
        a, b, x, flag, row, pair, word, left = self
{moves}
        return Game(a, b, x, flag, row, pair, word, left - 1)
"""

# The forms of a whole number (I), a float (F), a truth (B), a list (L), a tuple (T) and a text (S).
FORMS = {
    "I": "I + I; I - I; I * I; I // I; I % I; I ** (I % 9 - 1); I << I % 70 - 1; I >> I % 70 - 1; "
    "I & I; I | I; I ^ I; (I * I + I) & I; (I << I % 70) & 255; -I; ~I; +B; ~int(B); B + B; "
    "abs(I); int(F); round(F); math.floor(F); math.ceil(F); I if B else I; I or I; "
    "min(I, I); max(L); max(L, key=abs, default=I); sum(L); sum(n * I for n in T if n); "
    "len(S); L[I % 9 - 4]; T[B]; TABLE[I]; L.count(I); T.index(I); S.count(S); S.find(S); "
    "(I).bit_count(); (I).bit_length(); divmod(I, I)[1]; math.gcd(I, I); ord(S[0]); "
    "PRICES[S[-1]]; PRICES.get(S, I); len(set(L)); next((n for n in L if n > I), I); "
    "STEPS[I % 3][B]",
    "F": "F + F; F - I; I * F; F / F; I / I; F // F; F % F; F ** (I % 5 - 2); -F; abs(F); "
    "float(I); I if B else F; max(I, F); math.sqrt(F); math.log(F); math.exp(F); "
    "sum(n / 10 for n in T)",
    "B": "I < I; I <= F; F > I; I == F; I != B; I < I <= I; not I; not L; B and B; B or B; B & B; "
    "B ^ B; bool(S); bool(T); bool(F); I in L; F in T; I not in range(3, 9, 2); S in S; "
    "L == L; T == T; L == T; S == S; S < S; T < T; L >= L; any(L); all(n > I for n in T); "
    "I in set(T); (I, I) in STEPS; S.startswith(S); S.endswith(S); (I, S) == (I, S)",
    "L": "list(T); L + L; L * (I % 4 - 1); L[I:I]; L[::I % 5 - 2]; L[I::-1]; [I, I]; sorted(T); "
    "L or [I]; [n + I for n in T if B]; [] if B else L; list(reversed(L)); "
    "list(range(I % 5, I % 7, I % 5 - 2)); [i * n for i, n in enumerate(T, 1)]; "
    "[m - n for m, n in zip(L, T)]; RAGGED[I % 4][:]; [*T, I]; "
    "sorted(L, key=lambda n: n % 3, reverse=B)",
    "T": "tuple(L); T + T; T + (I,); T[I:]; T[:I]; T[::2]; T * 2; pair[:]; tuple(-n for n in L)",
    "S": "S + S; S[I:I]; S[::-1]; S * 2; S[I % 7 - 3]; 'XO'[B]; S if B else S; S.join([S, S]); "
    "''.join(c for c in S if c != '.'); ''.join(sorted(S)); chr(65 + I % 26)",
}
LEAVES = {
    "I": ["a", "b", "a", "b", "0", "1", "2", "-3", "63", "pair[1]"],
    "F": ["x", "x", "0.5", "-2.0"],
    "B": ["flag", "a > b"],
    "L": ["list(row)", "[a, b]"],
    "T": ["row"],
    "S": ["word", "word", "'X'", "'XO'", "''"],
}
STATEMENTS = [
    *["a = I", "b += I", "x = F", "flag = B", "row = T", "word = S", "pair = I, I", "a = B"] * 2,
    "pair = T",
    "a = F",
    "found = L; found[I % 3] *= I; row = tuple(found)",
    "found = L; other = found; found += L; row = tuple(other)",
    "kept = row; row += (I,); a = len(kept)",
    "found = L; found.insert(I, I); b = found.pop(I % 5 - 2); row = tuple(found)",
    "found = L; found[I:I] = T; found.reverse(); found.remove(I); row = tuple(found)",
    "found = L; found.sort(); del found[I % 3]; row = tuple(found)",
]
WHOLES = [0, 1, -1, 2, 3, -7, 5, 62, 63, 64, 2**31, 2**32, 2**53 + 1, 2**62, 2**63 - 1, -(2**63)]
FLOATS = [0.0, 0.5, -2.5, 3.0, 0.1, 1e18, 1e19, -1e308, float("inf")]


def expression(kind, depth, rng):
    if depth == 0:
        return f"({rng.choice(LEAVES[kind])})"
    return f"seen({filled(rng.choice(FORMS[kind].split('; ')), depth - 1, rng)})"


def filled(form, depth, rng):
    """`form` with a random expression for each capital letter. It may be nested `depth` deep."""

    class Fill(ast.NodeTransformer):
        def visit_Name(self, node):
            if node.id not in FORMS:
                return node
            return ast.parse(expression(node.id, rng.randint(0, depth), rng), mode="eval").body

    return ast.unparse(Fill().visit(ast.parse(form)))


def random_moves(count, rng):
    return [filled(rng.choice(STATEMENTS), 2, rng) for _ in range(count)]


def random_fields(rng):
    wholes = WHOLES if rng.random() < 0.5 else WHOLES[:7]
    a, b, *rest = (rng.choice(wholes) for _ in range(9))
    word = "".join(rng.choices("XO.黑", k=rng.randrange(5)))
    x = rng.choice(FLOATS if wholes is WHOLES else FLOATS[:5])
    return a, b, x, rng.random() < 0.5, tuple(rest[2 : rng.randrange(8)]), tuple(rest[:2]), word, 1


def after(state, move):
    return state.after(move)


class Trial:
    """A game in which each move runs one piece of code on the fields."""

    def __init__(self, moves, folder, helpers=""):
        self.moves = moves
        # A function for each move keeps one move's variables apart from another's.
        own = "a, b, x, flag, row, pair, word, left"
        for n, code in enumerate(moves):
            body = textwrap.indent(f"{code}\nreturn Game({own} - 1)", "    ")
            helpers += f"\ndef move{n}({own}):\n{body}"
        lines = [f"        if move == {n}: return move{n}({own})" for n in range(len(moves))]
        self.source = GAME.format(helpers=helpers, count=len(moves), moves="\n".join(lines))
        # `seen` notes the values on the way. It is left out of the game that is compiled.
        self.values, watched = [], {}
        exec(self.source.replace("@fast", ""), watched)
        watched["seen"] = lambda value: self.values.append(value) or value
        self.plain = watched["Game"]
        (folder / "game.py").write_text(self.source.replace("seen(", "("), "utf-8")
        self.game = runpy.run_path(str(folder / "game.py"))["Game"]
        self.run = jit.compiled(after, self.game())
        self.run(self.game(), -1)
        assert self.run.code.overloads

    def outcomes(self, fields, move):
        """What plain Python gives, and what compiled code gives: the new fields, or an error."""
        found, self.values[:] = [], []
        for play, game in ((self.plain.play, self.plain), (self.run, self.game)):
            try:
                found.append(tuple(play(game(*fields), move)))
            except Exception as error:
                found.append(error)
        return found

    def check(self, fields, move):
        """Whether compiled code gave an answer. It must be Python's, or have a reason not to be."""
        plain, compiled = self.outcomes(fields, move)
        story = f"{self.moves[move]} on {fields}: {plain!r} but {compiled!r}"
        if not isinstance(compiled, Exception):
            assert plain == compiled or ("nan" in repr(plain) and "nan" in repr(compiled)), story
        elif not isinstance(plain, Exception):
            assert any(limit in str(compiled) for limit in self.limits(fields, plain)), story
        return not isinstance(compiled, Exception)

    def limits(self, fields, result):
        """Words for each of the manual's limits that the plain move may have reached."""
        values = [*fields, *result, *self.values]
        values += [item for each in values if isinstance(each, tuple | list) for item in each]
        if any(isinstance(each, int | float) and not abs(each) < 2**26 for each in values):
            yield from ("overflow", "infinite", "math domain")
        yield " << "  # The message quotes the shift whose result is too big.
        if isinstance(result[0], float):
            yield "for the field a: a fraction"
        if len(result[5]) != 2:
            yield "for the field pair: a tuple of 2"
        yield "negative power"


def fuzz(seed, folder, moves=10, positions=60):
    """Check one random game. Gives how many moves compiled code answered, and of how many."""
    rng = random.Random(seed)
    trial = Trial(random_moves(moves, rng), folder)
    cases = [(random_fields(rng), move) for _ in range(positions) for move in range(moves)]
    return sum(trial.check(*case) for case in cases), len(cases)
