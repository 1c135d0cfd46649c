"""Live updates. A commit only wakes its campaign's reader, which pushes what is new."""
