"""What follows from the joints alone, with no model: the hand pointer, and repetitions."""
