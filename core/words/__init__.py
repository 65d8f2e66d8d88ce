"""Where words come from: the lexicon, the word bank and the lists that users upload."""
