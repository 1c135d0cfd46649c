"""Each module has a `measure(installations, rounds)` that yields rows of the report."""
