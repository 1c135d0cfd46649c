"""Monsters, and the order of a fight."""
