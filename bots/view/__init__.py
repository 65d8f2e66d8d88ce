"""Turns what the service has to show into cards, in the words of the catalogue."""
