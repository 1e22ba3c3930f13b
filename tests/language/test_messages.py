"""Finding the pieces of a document, and fitting entries to a message."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcsim import set_language
from mcsim.language import documents
from mcsim.language.messages import looked_up, translated
from mcsim.start.exercises import workbook

quick = settings(max_examples=200, derandomize=True, deadline=None)
MARKDOWN = ["word", "a b.", "\n", "\n\n", " ", "> ", "```\n", "<details>", "</summary>", "$$x$$"]
LINES = [
    "x = 1",
    "y = '# no'  # Yes.",
    "# One",
    "#",
    "",
    'def f():\n    """A b.\n\n    C.\n    """',
]


def zh(text):
    return translated(text, "zh")


def filled(english, *values):
    assert looked_up(english, "zh") != english
    return looked_up(english, "zh").format(*values)


@quick
@given(st.lists(st.sampled_from(MARKDOWN)).map("".join), st.lists(st.sampled_from(LINES)))
def test_a_document_with_no_translation_is_unchanged(text, lines):
    code = "\n".join(lines)
    assert documents.markdown(text, str) == text and documents.python(code, str) == code


def test_only_the_words_of_a_document_are_converted():
    text = (
        "<details><summary>{}</summary>\n\n{}\n\n$$\\sqrt n$$\n\n```python\nno = '# no'  # {}\n```"
    )
    assert documents.markdown(text.format("ab", "cd", "ef"), str.upper) == text.format(
        "AB", "CD", "EF"
    )
    code = 'def no():\n    """{}"""\n    # {}\n    return "no"'
    assert documents.python(code.format("ab", "cd\n    # ef"), str.upper) == code.format(
        "AB", "CD\n    # EF"
    )
    script = 'if (key === "Enter") say("Undo", `${side} begins`); // "Undo"'
    assert documents.javascript(script, lambda piece: " ".join(piece.split()[::-1]).upper()) == (
        'if (key === "Enter") say("UNDO", `BEGINS ${side}`); // "Undo"'
    )


def test_the_values_in_a_message_and_the_sentences_round_it_are_translated_too():
    assert zh("Black is thinking…") == filled("{0} is thinking…", filled("Black"))
    assert zh("Not saved. It is a draw. Red wins.") == (
        filled("Not saved.") + filled("It is a draw.") + filled("{0} wins.", filled("Red"))
    )
    assert zh("Nobody wrote this. Red wins.") == f"Nobody wrote this. {zh('Red wins.')}"


def test_a_blank_keeps_its_spaces_only_beside_latin_letters():
    assert " 0.5" in zh("It should be about 0.5.") and " " not in zh("It should be about empty.")
    assert zh("Renju, 9 × 9").endswith("9 × 9")


@quick
@given(st.text("XO./ {}0\\*$<", min_size=1))
def test_a_learners_own_text_comes_through_as_it_is(text):
    assert zh(f"No code cell defines `{text}`.") == filled("No code cell defines `{0}`.", text)


@pytest.mark.parametrize(
    "error",
    ["cannot convert float NaN to integer", "list index out of range", "a and b differ here"],
)
def test_pythons_own_error_stays_whole(error):
    def count_sixes(rolls):
        raise ValueError(error)

    shown = zh(workbook.judge("count_sixes", count_sixes).message)
    assert error in shown and "Your function" not in shown


def test_english_is_the_default_and_an_unknown_language_is_refused():
    assert translated("Undo") == "Undo"
    with pytest.raises(ValueError, match="en and zh"):
        set_language("Chinese")


def test_the_reply_to_a_wrong_loss_is_not_taken_for_a_shorter_entry():
    reply = translated("For an example with a score of 1, your function gave 0.6.", "zh")
    assert reply.startswith("对于得分为 1 的样本") and "example" not in reply
