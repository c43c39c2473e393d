"""What runs while the service does: its streams, their sources, recording and metrics."""
