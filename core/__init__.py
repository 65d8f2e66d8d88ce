"""The game, the solver and the store. Nothing here knows about a chat platform."""
