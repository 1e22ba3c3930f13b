"""Agents against one another."""
