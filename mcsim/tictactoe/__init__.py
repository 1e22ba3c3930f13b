"""Chapter 3: tic-tac-toe."""
