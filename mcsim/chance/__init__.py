"""Chapter 2: dice, coins and cards."""
