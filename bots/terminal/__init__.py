"""The terminal as a chat: one fixed player, in their own private chat."""
