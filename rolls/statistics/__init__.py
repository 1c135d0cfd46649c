"""What the rolls that one seat can see add up to."""
