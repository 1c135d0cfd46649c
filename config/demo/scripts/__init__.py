"""What happens in each story. A note that rests on a roll is written for either outcome."""
