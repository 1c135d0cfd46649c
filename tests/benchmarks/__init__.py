"""Measure the real server on loopback: `python -m tests.benchmarks --help`."""
