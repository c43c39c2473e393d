"""Classify whole clips as the two papers do, with the service's features and classifiers."""
