"""Keeping the database safe: upgrades, backups and restores."""
