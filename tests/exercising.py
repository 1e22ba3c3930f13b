"""What the tests of every chapter's exercises share."""

import numpy as np


def assert_explained(workbook, number, answer, words):
    outcome, message = workbook.judge(number, answer)
    assert outcome == "not yet right" and words in message, message


def assert_accepted(workbook, number, answer):
    outcome, message = workbook.judge(number, answer)
    assert outcome == "correct", message


def own_rng():
    return np.random.default_rng(99)
