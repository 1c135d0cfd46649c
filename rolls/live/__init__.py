"""Live updates. A commit wakes its campaign's reader, which pushes what is new."""
