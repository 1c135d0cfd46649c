"""Two campaigns to look around in, and to measure with."""
