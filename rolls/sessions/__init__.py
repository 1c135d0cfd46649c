"""Play sessions, and the recap of each."""
