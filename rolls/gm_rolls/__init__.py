"""The GM's own saved rolls."""
