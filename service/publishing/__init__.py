"""From the streams to whoever listens: websocket subscribers, OSC, MQTT and NATS."""
