"""Chapter 5: gomoku, and a player that learns it."""
