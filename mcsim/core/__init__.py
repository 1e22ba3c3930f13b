"""What every other part builds on: the game protocol, estimates, records, files, compiling."""
