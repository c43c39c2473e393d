"""The recipes that rebuild the shipped models from the public data sets."""
