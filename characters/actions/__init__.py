"""One function for each write to a character."""
