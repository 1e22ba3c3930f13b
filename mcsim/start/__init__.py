"""Chapter 0: getting started."""
