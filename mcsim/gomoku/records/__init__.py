"""Gomoku games in the files that other programs use: SGF, PSQ and move lists."""
