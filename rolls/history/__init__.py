"""Each campaign's one history: how it is written, read, exported and checked."""
