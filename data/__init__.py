"""Word bank, lexicon and message catalogue. See SOURCES.md for where each comes from."""
