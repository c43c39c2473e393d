"""The running service: its streams, their sources, recording and metrics."""
