"""The exercises that lead up to the network's gradient: single numbers, and then one layer."""

from typing import Any

import numpy as np

from mcsim.exercises.checks import Wrong, expect_array, quoted, returned, several
from mcsim.exercises.mistakes import call_unchanged
from mcsim.exercises.workbook import Exercise
from mcsim.zero.exercises import solutions

SIGN = "The sign is reversed. An error is output minus target."


def _test_tiny_gradient(answer: Any) -> None:
    for w, b, v, x, score in (
        (0.4, 0.3, 0.9, 3, 0),
        (-0.7, 0.2, -1.3, -2, 1),
        (0.6, -1.9, 0.8, 2, 0.9),  # The unit is off.
    ):
        net, example = {"w": w, "b": b, "v": v}, (x, score)
        found = call_unchanged(answer, net=net, example=example)
        if not isinstance(returned(found), dict) or set(found) != set(net):
            raise Wrong(f"Return a dictionary with the keys w, b and v, not {quoted(found)}.")
        right, h = solutions.tiny_gradient(net, example), max(w * x + b, 0)
        d_z = 1 / (1 + np.exp(-v * h)) - score
        for name, mistakes in {
            "v": {"`z` is `v * h`, so multiply the error of `z` by `h`, not by `v`.": d_z * v},
            "b": {
                "A unit that is off passes no error back.": d_z * v,
                "The error passes through `z = v * h`, so multiply it by `v`.": d_z * (h > 0),
                "The ReLU's slope is 1 or 0, and not `h`.": d_z * v * h,
            },
            "w": {
                "A unit that is off passes no error back.": d_z * v * x,
                "`s` is `w * x + b`, so multiply the error of `s` by `x`.": right["b"],
                "Multiply the error of `s` by `x`, not by `w`.": right["b"] * w,
            },
        }.items():
            what = f"With `{net}` and `x` = {x}, the slope for `{name}`"
            usual = f"It should be {right[name]:.4f}. Begin from `value - score`."
            expect_array(what, found[name], right[name], {SIGN: -right[name], **mistakes}, usual)


def _test_layer_gradient(answer: Any) -> None:
    rng = np.random.default_rng(1)
    for shape in ((2, 3), (4, 4), (5, 2)):
        W, x, errors = (rng.normal(0, 1, size) for size in (shape, shape[1], shape[0]))
        found = several(call_unchanged(answer, W=W, x=x, errors=errors))
        if len(found) != 2:
            raise Wrong("Return two things: the slopes for `W`, and the errors of `x`.")
        d_W, d_x = solutions.layer_gradient(W, x, errors)
        mistakes = {
            "Rows and columns are swapped. `W` has a row for each output.": d_W.T,
            "Return the slopes for `W` first.": d_x,
            "Do not multiply a weight's slope by the weight itself.": d_W * W,
        }
        usual = "Row `i`, column `j` should hold `errors[i] * x[j]`."
        expect_array("`d_W`", found[0], d_W, mistakes, usual)
        mistakes = {
            "Add up each input's paths, and do not average them.": d_x / len(W),
            "Add up each column: an input has one error.": W * errors[:, None],
            "An input's error comes back through the weights, and not through `x`.": d_W.sum(0),
        }
        usual = "Input `j` gets the sum of `errors[i] * W[i, j]` over all the outputs `i`."
        expect_array("`d_x`", found[1], d_x, mistakes, usual)


EXERCISES = (
    Exercise(
        solutions.tiny_gradient,
        _test_tiny_gradient,
        [
            "Work from right to left. `d_z` is `value - score`, and `d_h` is `d_z * v`.",
            "`d_s` is `d_h` if `s > 0`, and otherwise 0. The slope for `w` is `d_s * x`.",
        ],
        "That is back-propagation. All that is left is to do it for many units at once.",
    ),
    Exercise(
        solutions.layer_gradient,
        _test_layer_gradient,
        [
            "Begin with `np.zeros(W.shape)` and `np.zeros(len(x))`, and loop over `i` and `j`.",
            "The weight `W[i, j]` gets the slope `errors[i] * x[j]`, and it adds "
            "`errors[i] * W[i, j]` to the error of input `j`.",
        ],
        "The errors of this layer's inputs are just what the layer before it needs.",
    ),
)
