"""Several services as one, through NATS: a subscriber on any node gets any stream."""
