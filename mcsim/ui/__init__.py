"""Pictures, widgets and exercise checks. They know the game protocol and no particular game."""
