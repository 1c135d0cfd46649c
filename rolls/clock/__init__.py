"""The GM's clock of ten-minute Turns, and its timers."""
