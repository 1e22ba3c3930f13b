"""Chapter 8's exercises."""

from mcsim.exercises.workbook import Exercise, Workbook
from mcsim.walks.exercises import checks, samplers, solutions

workbook = Workbook(
    Exercise(
        solutions.lcg,
        checks.lcg,
        [
            "Keep the latest number in `x`, which begins as the seed.",
            "`n` times, replace `x` by `(a * x + c) % m`, and append it to a list.",
        ],
        "There is no chance in it anywhere, which is why a seed can repeat an experiment.",
    ),
    Exercise(
        solutions.period,
        checks.period,
        [
            "Keep a list of the numbers so far, and stop when the next one is already in it.",
            "The loop began where that number first came: `seen.index(x)`, for a list `seen`.",
        ],
        "A long period is necessary. The next cells show that it is not enough.",
    ),
    Exercise(
        solutions.waiting_time,
        checks.waiting_time,
        [
            "Begin from $u = 1 - e^{-x/\\text{mean}}$, and get the power of $e$ alone on one side.",
            "Take the logarithm of both sides of $e^{-x/\\text{mean}} = 1 - u$.",
        ],
        "One uniform number gives one wait, and none is thrown away.",
    ),
    Exercise(
        solutions.rejection_sample,
        checks.rejection_sample,
        [
            "A point in the box is `rng.uniform(low, high)` across and `rng.uniform(0, top)` up.",
            "Draw points inside `while True:`, and `return x` once one lies under `density(x)`.",
        ],
        "It never needed the area under the curve, only its height at one place at a time.",
    ),
    Exercise(
        solutions.reaches_goal,
        checks.reaches_goal,
        [
            "Go on betting `while 0 < coins < goal`.",
            "A bet is won when `rng.random() < p`. After the loop, see which end was reached.",
        ],
        "You cannot tell beforehand how long a game will last, but every game does end.",
    ),
    Exercise(
        solutions.shares_after,
        checks.shares_after,
        [
            "Begin with `np.zeros(len(matrix))`, and put a 1 at `start`.",
            "In one turn, square `here` sends out `shares[here] * matrix[here]`. The new shares "
            "are the sum of that over all the squares.",
        ],
        "That sum is a *matrix product*, which NumPy writes as `shares @ matrix`.",
    ),
    Exercise(
        solutions.metropolis,
        samplers.metropolis,
        [
            "Keep the present state in `x`. Each step begins with `proposal = propose(x, rng)`.",
            "`rng.random() < ratio` is true with probability `ratio`, and always if that is above "
            "1. So one `if` covers both uphill and downhill.",
            "Append `x` to the list outside the `if`, so that it happens at every step.",
        ],
        "Nothing in it says what a state is, so it will walk among numbers, arrays or anything.",
    ),
    Exercise(
        solutions.batch_means,
        samplers.batch_means,
        [
            "Each batch has `size = len(chain) // batches` states. The first is `chain[:size]`.",
            "Make a list of the batches' averages with `np.mean`, and give it to `Estimate.mean`.",
        ],
        "The value is the chain's plain average, as before. Only the interval has changed.",
    ),
    Exercise(
        solutions.coin_posterior,
        samplers.coin_posterior,
        [
            "Each head multiplies the likelihood by `p`, and each tail by `1 - p`.",
            "The prior is 1 from 0 to 1, and 0 elsewhere. An `if` can deal with that first.",
        ],
        "The walker never accepts a move to a height of 0, so it stays between 0 and 1.",
    ),
    Exercise(
        solutions.rematch,
        samplers.rematch,
        [
            "If one row were the truth, what would the chance be? The lead is `row[i] - row[j]`.",
            "Work out $1/(1 + e^{-d})$ for the lead $d$ in every row, and average those chances.",
        ],
        "Work the answer out for each sample, and average last. That carries the doubt along.",
    ),
    Exercise(
        solutions.bootstrap,
        samplers.bootstrap,
        [
            "`rng.choice(data, size=len(data))` is one resample.",
            "List `statistic(resample)` for every resample, and take percentiles 2.5 and 97.5.",
        ],
        "The same few lines serve for a median, a standard deviation or any other statistic.",
    ),
    Exercise(
        solutions.decipher,
        samplers.decipher,
        [
            "Let a state be a key. You need a way to rate a key, and a small change to propose.",
            "Count in `english` how often each character follows each other one. That is the "
            "transition matrix of a Markov chain, and it gives any text a probability.",
            "Hundreds of small probabilities multiply to 0.0 in a computer, so add their "
            "logarithms, and write a new walker that accepts with `math.exp(new - old)`. Add 1 to "
            "every count first.",
            "Propose to swap two letters of the key. A walker needs a few thousand steps, and "
            "often gets stuck, so run several and keep the key with the best rating.",
        ],
        "Your program knows no word of English, only which letters keep company.",
    ),
)
check, hint, solution, yours = workbook.check, workbook.hint, workbook.solution, workbook.yours
