"""Finding the English in Markdown, Python and JavaScript, piece by piece.

Each function replaces every piece by `convert(piece)`. With a catalogue's look-up that translates a
text, and with a function that takes notes it lists what the catalogue needs.
"""

import io
import re
import tokenize
from collections.abc import Callable

from mcsim.language.messages import BLANK

Convert = Callable[[str], str]

_FENCE = re.compile(r"^( *```(\w*)\n)(.*?)(^ *```)", re.MULTILINE | re.DOTALL)
_BETWEEN = re.compile(r"(\A> |\n>\n> |\s*\n\n\s*(?:> )?|\s*</?(?:details|summary)>\s*|\A\s+|\s+\Z)")
_NOT_WORDS = re.compile(r"\$\$(?:(?!\\text).)+?\$\$|`[^`]+`|</?\w+>", re.DOTALL)
_WORD = re.compile(r"[A-Za-z]{2,}")
# A comment, or the name of a key that is being compared, is matched too, in order to be left alone.
_JAVASCRIPT_TEXT = re.compile(r'// .*|=== "\w+"|"([^"\n]*)"|`([^`]*)`|\'.*?\'')
_JAVASCRIPT_VALUE = re.compile(r"\$\{[^}]*\}")


def markdown(text: str, convert: Convert) -> str:
    """The pieces are the paragraphs, the labels of folds, and the comments of fenced Python."""
    prose, *rest = _FENCE.split(text)
    done = [_paragraphs(prose, convert)]
    for at in range(0, len(rest), 5):
        opening, kind, code, closing, prose = rest[at : at + 5]
        code = python(code, convert) if kind == "python" else code
        done += [opening, code, closing, _paragraphs(prose, convert)]
    return "".join(done)


def _paragraphs(text: str, convert: Convert) -> str:
    pieces = _BETWEEN.split(text)
    return "".join(
        convert(each) if _WORD.search(_NOT_WORDS.sub("", each)) else each for each in pieces
    )


def python(code: str, convert: Convert) -> str:
    """The pieces are the comments and docstrings. Comments on lines that follow are one piece."""
    starts = [0, *(found.end() for found in re.finditer("\n", code))]
    spans: list[tuple[int, int, str]] = []
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        is_docstring = token.type == tokenize.STRING and token.line.lstrip().startswith('"""')
        if is_docstring or token.type == tokenize.COMMENT:
            begin, end = (starts[line - 1] + column for line, column in (token.start, token.end))
            joint = f"\n{' ' * token.start[1]}{'' if is_docstring else '# '}"
            if is_docstring:
                spans.append((begin + 3, end - 3, joint))
            elif spans and spans[-1][2] == joint == code[spans[-1][1] : begin + 2]:
                spans[-1] = spans[-1][0], end, joint
            else:
                spans.append((begin + 2, end, joint))
    for begin, end, joint in reversed(spans):
        if _WORD.search(piece := code[begin:end].replace(joint, "\n")):
            lines = convert(piece).replace("\n", joint)
            code = code[:begin] + re.sub(r"\n +(?=\n)", "\n", lines) + code[end:]
    return code


def javascript(source: str, convert: Convert) -> str:
    """The pieces are the strings. Each `${value}` in one is a numbered blank."""

    def replacement(found: re.Match[str]) -> str:
        text = found[1] or found[2] or ""
        values = _JAVASCRIPT_VALUE.findall(text)
        first, *rest = _JAVASCRIPT_VALUE.split(text)
        piece = first + "".join(f"{{{at}}}{words}" for at, words in enumerate(rest))
        if not _WORD.search(piece):
            return found[0]
        filled = BLANK.sub(lambda blank: values[int(blank[1])], convert(piece))
        return f"{found[0][0]}{filled}{found[0][0]}"

    return _JAVASCRIPT_TEXT.sub(replacement, source)
