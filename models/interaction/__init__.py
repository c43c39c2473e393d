"""Messages computed from the joints with no model: the hand pointer, poses and repetitions."""
