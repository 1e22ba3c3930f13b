import pytest

from mcsim import set_language
from mcsim.start import view
from mcsim.start.exercises import workbook
from tests.exercising import assert_accepted, assert_explained


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("count_sixes", lambda r: (r == 6).mean(), "share of sixes"),
        ("count_sixes", lambda r: r[r == 6].sum(), "sixes themselves"),
        ("count_sixes", lambda r: r.sum(), "all the rolls"),
        ("count_sixes", lambda r: len(r == 6), "every roll"),
        ("count_sixes", lambda r: r == 6, "one number"),
        ("count_sixes", lambda r: print(r), "gave nothing back"),
        ("count_sixes", lambda r: r.count(6), "AttributeError in the line"),
        ("count_sixes", 3, "no brackets"),
        ("share_even", lambda r: (r % 2).mean(), "odd"),
        ("share_even", lambda r: (r % 2 == 0).sum(), "count"),
        ("share_outside", lambda r, a, b: (r < a or r > b).mean(), "not `and`"),
        ("mean_above", lambda r, a: (r > a).mean(), "mean of the mask"),
        ("mean_above", lambda r, a: r[r >= a].mean(), "not above"),
        ("throw_totals", lambda t: t.sum(axis=0), "axis=1"),
        ("count_sixes", lambda r: 3, "should be"),
        ("count_sixes", lambda r: (r == r.max()).sum(), "should be"),
        ("share_even", lambda r: (r > 3).mean(), "should be"),
        ("mean_above", lambda r, a: (r * (r > a)).mean(), "that you kept"),
        ("share_outside", lambda r, a, b: ((r < a) & (r > b)).mean(), "either"),
        ("share_outside", lambda r, a, b: ((r <= a) | (r >= b)).mean(), "not outside"),
        ("with_result", lambda r, m, s: r.setdefault(m, []).append(s) or r, "has changed"),
        ("with_result", lambda r, m, s: {**r, m: [s]}, "should be"),
        ("with_result", lambda r, m, s: {**r, m: r[m] + [s]}, "no list yet"),
        ("best_move", lambda r: max(r), "alphabet"),
        ("best_move", lambda r: max(r, key=lambda m: sum(r[m])), "highest total"),
        ("best_move", lambda r: max(r, key=r.get), "highest"),
        ("best_move", lambda r: max(sum(s) / len(s) for s in r.values()), "move itself"),
        ("best_move", lambda r: "b", "should be"),
        ("throw_totals", lambda t: 2 * t[:, 0], "should be"),
    ],
)
def test_known_mistakes_get_their_own_advice(name, answer, words):
    assert_explained(workbook, name, answer, words)


def test_other_correct_methods_pass():
    assert_accepted(workbook, "count_sixes", lambda rolls: list(rolls).count(6))
    assert_accepted(workbook, "throw_totals", lambda throws: [a + b for a, b in throws])
    assert_accepted(workbook, "with_result", lambda r, m, s: r | {m: r.get(m, []) + [s] * 1})
    assert_accepted(
        workbook, "best_move", lambda r: max((sum(s) / len(s), m) for m, s in r.items())[1]
    )


def test_hints_come_one_at_a_time(capsys):
    workbook.hint("mean_above")
    assert "Hint 2" not in capsys.readouterr().out
    workbook.hint("mean_above")
    assert "Hint 2 of 2" in capsys.readouterr().out
    with pytest.raises(ValueError, match="they are count_sixes"):
        workbook.solution("count_sevens")


def test_the_installation_check_names_what_is_too_old(monkeypatch):
    assert "All is in place" in view.installation().text
    monkeypatch.setattr(view.metadata, "requires", lambda name: ["numpy>=99.0"])
    assert "numpy>=99.0" in view.installation().text


def test_an_if_on_a_mask_is_not_blamed_on_an_and():
    def count_sixes(rolls):
        if rolls == 6:
            return 1

    _, message = workbook.judge("count_sixes", count_sixes)
    assert "An `if` cannot" in message and "`and`" not in message


def test_the_installation_check_speaks_chinese(monkeypatch):
    set_language("zh")
    try:
        assert "一切就绪" in view.installation().text
        monkeypatch.setattr(view.metadata, "requires", lambda name: ["numpy>=99.0", "absent"])
        said = view.installation().text
    finally:
        set_language("en")
    assert "还缺" in said and "现有版本" in said and "尚未安装" in said
