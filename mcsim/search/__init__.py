"""Searches that work on any game, and the agents made from them."""
