"""One function for each write that rolls dice or rules on them."""
