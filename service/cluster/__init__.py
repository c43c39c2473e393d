"""Several nodes as one service, joined by NATS."""
