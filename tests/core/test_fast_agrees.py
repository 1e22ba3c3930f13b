"""Compiled code gives plain Python's answer, or an error that names a limit of the manual."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.made_up_games import WHOLES, Trial, fuzz

ARITHMETIC = [
    *(f"a {operator} b" for operator in ("+", "-", "*", "//", "%", "&", "|", "^")),
    *("-a", "~a", "abs(a)", "sum((a, b))", "a ** (b % 70)", "a << b % 200", "a >> b"),
    *("(a * b + 1) & 2**61 - 1", "(a << b % 200) & b", "a.bit_count()", "a.bit_length()"),
]
# Each piece of code, the fields a and b that it is given, and the error that it must raise.
ERRORS = [
    ("a = a // b", 1, 0, ZeroDivisionError),
    ("x = a / b", 1, 0, ZeroDivisionError),
    ("x = 0.5 % b", 1, 0, ZeroDivisionError),
    ("a = a >> b", 1, -1, ValueError),
    ("a = a ** b", 2, -1, ValueError),
    ("a = int(a * 1e19)", 1, 0, OverflowError),
    ("x = math.sqrt(a)", -1, 0, ValueError),
    ("x = math.exp(a)", 1000, 0, OverflowError),
    ("flag = a == (b if a else 0.5)", 2**53, 2**53 + 1, OverflowError),
    ("n = a if a else 0.5; flag = n * n == 0", 3**30, 0, OverflowError),
    ("a = TABLE[a]", 7, 0, IndexError),
    ("a = pair[a]", -3, 0, IndexError),
    ("word = 'XO'[a]", 2, 0, IndexError),
    ("a = PRICES[chr(a)]", 65, 0, KeyError),
    ("found = [a, b]; found[0] = a / 2", 1, 0, ValueError),
    ("found = [False, True]; found[0] = a", 2, 0, ValueError),
    ("pair = tuple(range(a))", 3, 0, ValueError),
    ("if a: n = 1\nb = n", 0, 0, UnboundLocalError),
    ("for n in range(a): pass\nb = n", 0, 0, UnboundLocalError),
    ("a = down(a)", 10**9, 0, RecursionError),
]
# What learners write, and what Numba left alone gets wrong.
ANSWERS = [
    "found = []\nfor n in row: found += [n, n]\nrow = tuple(found)",
    "found = []\nfor n in row:\n if n: found.append((n, a))\nb = len(found) and found[0][1]",
    "found = []; other = found; found.append(a); b = len(other)",
    "found = []\nfor n in row: found = found + [n]\nrow = tuple(found)",
    "b = len(evens(row)); found = evens(row); found.append(1); a = len(evens(row))",
    "kept = row; row += (1,); a = len(kept)",
    "flag = row[:2] == list(row[:2]) or RAGGED[0] != [1]",
    "a = ~flag; b = flag + flag - (-flag)",
    "flag = a & 6",
    "a = a >> 64; b = 0 << 100",
    "a = -7 // 2 * 10 + -7 % 3; b = round(2.5) + int(-2.5)",
    "rows = [[n] for n in row]; rows.insert(0, [a]); rows.pop(0)\n"
    "rows.append([b]); a = rows[-1][0]",
    "def more(n):\n return n + a if n < 9 else more(n - 9)\nb = more(30) + more(b)",
    "found = odds(row); a = -1 if found is None else len(found)",
    "flag = word[:1] in {'X', 'O'} and b in range(1, 9, 2)",
    "more = 1; more += a; given = []; given.append(more); b = max(given, key=lambda key: -key)",
    "row = tuple(map(abs, filter(lambda items: items != 7, row)))",
    "word = word.lower() + word[:1]",
]
HELPERS = """
def down(n):
    return 0 if n == 0 else 1 + down(n - 1)
def odds(row):
    if not row:
        return None
    found = []
    for n in row[:1]:
        if n % 2: found.append(n)
    return found
def evens(row):
    if not row:
        return []
    return [n for n in row if n % 2 == 0]
"""


@pytest.fixture(scope="module")
def arithmetic(tmp_path_factory):
    return Trial([f"a = {code}" for code in ARITHMETIC], tmp_path_factory.mktemp("game"))


whole_numbers = st.sampled_from(WHOLES) | st.integers(-(2**63), 2**63 - 1)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(whole_numbers, whole_numbers)
def test_whole_numbers_are_exact_and_only_an_overflow_is_an_error(arithmetic, a, b):
    for move, code in enumerate(ARITHMETIC):
        plain, compiled = arithmetic.outcomes((a, b), move)
        if isinstance(plain, Exception):
            assert type(compiled) is type(plain), code
        elif not -(2**63) <= plain[0] < 2**63:
            assert isinstance(compiled, OverflowError), code
        elif not (code.endswith("& b") and b < 0 and isinstance(compiled, OverflowError)):
            assert compiled == plain, code


def test_what_has_no_answer_or_does_not_fit_is_an_error(tmp_path):
    trial = Trial([code for code, *_ in ERRORS], tmp_path, HELPERS)
    for move, (code, a, b, error) in enumerate(ERRORS):
        assert isinstance(trial.outcomes((a, b), move)[1], error), code


def test_everyday_python_gives_the_plain_answer(tmp_path):
    trial = Trial(ANSWERS, tmp_path, HELPERS)
    for fields in [(), (-5, 3, 0.5, True, (2, 0, 7, 4), (1, 2), "Xé", 1)]:
        for move, code in enumerate(ANSWERS):
            plain, compiled = trial.outcomes(fields, move)
            assert compiled == plain, code


@pytest.mark.parametrize("dtype", [np.uint64, np.int8, np.float32, np.bool_])
def test_a_table_with_an_arithmetic_of_its_own_is_refused(dtype, tmp_path):
    table = f"import numpy as np\nKEYS = np.ones(3, '{np.dtype(dtype)}')"
    with pytest.raises(ValueError, match=f"KEYS is of NumPy's type {np.dtype(dtype)}"):
        Trial(["a = KEYS[a] + b"], tmp_path, table)


@pytest.mark.parametrize("seed", range(3))
def test_made_up_games_agree(seed, tmp_path):
    answered, tried = fuzz(seed, tmp_path)
    assert answered > tried / 3
