"""From the streams to their subscribers: the hub, their queues, and the history to resume from."""
