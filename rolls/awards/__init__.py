"""Giving XP, coins or any other counter to several characters at once."""
