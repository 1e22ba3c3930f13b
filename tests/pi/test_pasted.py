import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcsim import Estimate
from mcsim.pi.pasted import read_estimates
from mcsim.pi.view import ClassResults, pool

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)

FORMS = [
    "{}",
    "Seat 2: {}",
    "2,{},0.05",
    "3. {}.",
    "B-{}",
    "A {} ± 0.10",
    "A {} +/- 2.5%",
    "A {} (3.00 to 3.20)",
    "Group 2, Exercise 1.2: {}",
    "Exercise 3.2 gave me {}",
    "[3.12.2026, 14:03] A: {}",
    "2.30 pm A: I got {} I think",
    '"A";"{}"',
    "{} (seat 3)",
    "甲\uff1a{}。",
]
NO_ESTIMATE = [
    *("Seat 2:", "Group 2", "3", "Exercise 1.2", "Exercise 2.1", "A 3:14 PM", "A, 3.15 p.m."),
    *("3.12.2026", "absent", "A,#DIV/0!", "A 785", "A 31.4", "A 0.785", "A -3.1", "A 3.1e5"),
    *("A 3.1O4", "A 2.5%", "A 1,002.5", "A,3,148", "A 31.4 ± 2.1", "(3.00 to 3.20)"),
    *("A,3.10,3.00,3.20", "3.1 3.2", "A 3.14 n = 10k", "A 3.14 n = 0", "A 3.14 n=10 or n=100"),
]


@pytest.fixture(autouse=True)
def nothing_typed_yet(monkeypatch):
    monkeypatch.setattr(pool, "_typed", {})


def taken(text):
    return [(line.value, line.points) for line in read_estimates(text) if line.value]


@pytest.mark.parametrize("form", FORMS)
def test_one_estimate_is_taken_from_a_line(form):
    assert taken(form.format("3.148")) == [(3.148, None)]


@pytest.mark.parametrize("text", NO_ESTIMATE)
def test_a_line_without_one_clear_estimate_is_left_out_with_a_reason(text):
    (line,) = read_estimates(text)
    assert line.value is None and line.note


@pytest.mark.parametrize(
    "text",
    [
        "A;3,148\nB;3,2",
        "A 3,148\nB 3.2\nGroups 2,3\nTotal 3,000",
        "\ufeffRoom 12, 2026\r\n\r\n seat 1: 3.148E+00 \r\nseat 2\t3.2\r\n",
        "甲\uff1a\uff13\uff0e\uff11\uff14\uff18\n乙\uff0c3。2",
    ],
)
def test_other_ways_to_write_a_number(text):
    assert taken(text) == [(3.148, None), (3.2, None)]


@pytest.mark.parametrize(
    "count", ["n = 2,000", "N=2000", "n = 2 000", "n = 2.000", "n=2_000", "n=2e3", "2,000 points"]
)
def test_a_pasted_number_of_points_is_used(count):
    assert taken(f"A 3.148, {count}.\nB 3.2") == [(3.148, 2000), (3.2, None)]
    shared = None if "points" in count else 2000
    assert taken(f"{count}\nA 3.148\nB 3.2 (n = 50)") == [(3.148, shared), (3.2, 50)]


@pytest.mark.parametrize(
    "chat",
    [
        *("10 points for that", "10 points", "B: 5 drops of rain", "is n = 10 too few?"),
        *("good points", "points", "good points, thanks"),
    ],
)
def test_chat_does_not_set_the_number_of_points(chat):
    assert taken(f"A 3.148\n{chat}\nC, 3.2") == [(3.148, None), (3.2, None)]


@pytest.mark.parametrize(
    "table",
    [
        "Name\tEstimate\tPoints\nA\t3.148\t2,000\n\t3.2\t50\nC\t3.1\t\nD\t\t70",
        'Name,Number of points,Pi\nA,"2,000",3.148\n"B, b",50,3.2\nC,,3.1',
        "Name;Pi;n\r\nA;3,148;2.000\r\nB;3,2;50\r\nC;3,1;",
        "| Points | Pi |\n|--|--|\n| 2000 | 3.148 |\n| 50 | 3.2 |\nC 3.1",
        "Name  Estimate  Points\nA  3.148  2000\nB  3.2  50.0\nC  3.1",
        "姓名\uff0c估计\uff0c点数\n甲\uff0c3.148\uff0c2000\n乙\uff0c3.2\uff0c50\n丙\uff0c3.1",
    ],
)
def test_a_column_of_points_is_used(table):
    assert taken(table) == [(3.148, 2000), (3.2, 50), (3.1, None)]


@pytest.mark.parametrize("row", ["A,3.1,1k", "A,3.1,10,000", "A,3.1,0", "A,3.1 (n = 5),50"])
def test_a_row_whose_points_are_unclear_is_left_out(row):
    _, line = read_estimates(f"Name,Estimate,Points\n{row}")
    assert line.value is None and line.note and line.text == row


@seeded
@given(
    st.permutations(["Name", "Estimate", "Points"]),
    st.sampled_from("\t;|, "),
    st.lists(st.tuples(st.integers(500, 1000), st.integers(1, 10**9))),
)
def test_a_table_reads_back_with_its_columns_in_any_order(headings, separator, rows):
    cells = [{"Name": "A", "Estimate": str(hits / 250), "Points": str(n)} for hits, n in rows]
    lines = [headings, *([row[heading] for heading in headings] for row in cells)]
    assert taken("\n".join(map(separator.join, lines))) == [(hits / 250, n) for hits, n in rows]


def test_the_picture_says_when_its_estimates_are_simulated():
    widget = ClassResults()
    assert "A simulated class" in repr(widget.picture)
    widget.text.value += "\nA 3.12"
    assert "Still simulated: 30 of" in repr(widget.picture)
    widget.text.value = "A 3.12"
    assert "imulated" not in repr(widget.picture)


def test_numbers_of_points_that_disagree_are_not_guessed_at():
    first, estimate, _ = read_estimates("n = 100\n3.12\nn = 500")
    assert estimate.points is None and "not used" in first.note
    assert taken("A 31.4 (n = 50)\nB 3.12") == [(3.12, None)]


@seeded
@given(st.integers(1000, 10**9), st.floats(0.7, 0.9))
def test_an_estimate_reads_back_as_a_notebook_printed_it(n, share):
    estimate = Estimate.proportion(round(share * n), n).times(4)
    assert taken(f"Seat 3: {estimate}") == [(float(estimate.rounded()[0]), n)]


@seeded
@given(st.lists(st.tuples(st.sampled_from(FORMS + NO_ESTIMATE), st.integers(500, 1000))))
def test_any_mixture_of_lines_gives_just_its_estimates(rows):
    text = "\n".join(form.format(hits / 250) for form, hits in rows)
    right = [hits / 250 if form in FORMS else None for form, hits in rows]
    assert [line.value for line in read_estimates(text)] == right


@seeded
@given(st.text("0123334.,,e n=()±-%:\nA\uff13\u0663"))
def test_every_line_is_accounted_for(text):
    lines = read_estimates(text)
    for line in lines:
        assert line.note if line.value is None else 2 <= line.value <= 4
    with_digits = {at for at, row in enumerate(text.split("\n"), 1) if "3" in row}
    assert with_digits <= {line.number for line in lines}


def test_a_chat_with_each_sender_on_a_line_alone():
    widget = ClassResults(1000, "A 10:32\n3.4\n\nB 10:33\n3.14\nC 10:35\nwhich cell?")
    assert widget.caption.startswith("Missed: under “A 10:32” (no. 1).")
    assert "Lines taken: 2. Left out: 4." in widget.caption
    assert "No. 2: 3.14 from 1,000 points" in widget.report.value
    assert widget.report.value.count("Left out") == 4


def test_the_pool_weighs_each_estimate_by_its_points():
    widget = ClassResults(1000, "3.0\n3.2 (n = 9,000)")
    assert "together: 3.180 (" in widget.caption and "n = 10,000" in widget.caption


def test_doubtful_estimates_are_pointed_out_and_names_stay_text():
    widget = ClassResults(1000, "<b>甲</b> 3.3\nB 3.14\nRoom 2.1")
    assert widget.caption.startswith("Missed: <b>甲</b> (no. 1), Room (no. 3).")
    assert "check below: line 3." in widget.caption and "too far" in widget.report.value
    assert "<b>" not in widget.report.value
    widget.points.value = 10
    assert "cannot come from 10 points" in widget.report.value
    widget.points.value = 0
    assert "points must be" in widget.caption


def test_lines_are_explained_when_none_is_taken_and_a_huge_list_is_refused():
    widget = ClassResults(1000, "3.1 3.2")
    assert "Nothing to draw" in widget.caption and "one on each line" in widget.report.value
    widget.text.value = "3.1\n" * 100_000
    assert "at most 200,000 characters" in widget.caption


def test_the_list_survives_running_the_cell_again():
    first = ClassResults(points=1000)
    first.text.value, first.points.value = "A 3.12", 25
    again, other_points = ClassResults(points=1000), ClassResults(points=100)
    assert (again.text.value, again.points.value) == ("A 3.12", 25)
    assert (other_points.text.value, other_points.points.value) == ("A 3.12", 100)
    assert ClassResults(text="3.2").text.value == "3.2"
