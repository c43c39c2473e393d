"""Learn a user's own gestures from a few takes, and tell them how it went."""
