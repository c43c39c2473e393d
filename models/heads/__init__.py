"""Heads, which turn a front end's signals into scores for some labels."""
