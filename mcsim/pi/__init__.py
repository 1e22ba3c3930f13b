"""Chapter 1: estimating pi."""
