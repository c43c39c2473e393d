"""Classify whole clips, as the papers do: the service's own parts, under other settings."""
