"""From scores to actions, and to the messages that tell of them."""
