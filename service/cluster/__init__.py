"""Join several nodes into one service, through NATS."""
