"""The rules, as pure functions over immutable values: no Django, clock, randomness or I/O."""
