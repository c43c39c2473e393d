"""Labelled motion to learn from and to score on: reading, trimming, joining and changing it."""
