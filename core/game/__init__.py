"""Rules and scoring. Values are immutable, and a refused move is a value too."""
