"""Chapter 4: EinStein würfelt nicht."""
