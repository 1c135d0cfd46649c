"""The API: one more reader of the same events, through the same rules and actions as pages."""
