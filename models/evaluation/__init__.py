"""Evaluation: accuracy on clips, and event detection on continuous streams."""
