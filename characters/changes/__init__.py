"""How a sheet changes: operations on its cells, which an edit makes and a correction replays."""
