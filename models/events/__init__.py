"""Turn scores into actions, and into the messages that report them."""
