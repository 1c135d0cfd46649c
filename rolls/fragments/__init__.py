"""The pieces of a live page, which its first load and every push render the same way."""
