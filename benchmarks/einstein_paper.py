"""Repeat the paper's experiment at full size, and store the result for chapter 4.

Run `python -m benchmarks.einstein_paper` after any change to `hybrid` or `flat`.
"""

from mcsim.einstein import experiment

if __name__ == "__main__":
    trials = [experiment.run_trial(playouts, games=2000, seed=2026) for playouts in (5000, 10_000)]
    experiment.store(trials)
    for trial in trials:
        print(f"{trial.command}\n  wins {trial.wins}, time ratio {trial.time:.3f}")
