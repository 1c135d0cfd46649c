"""Posting what the whole table sees to a Discord channel. docs/discord.md describes it."""
