"""Deliver the streams' messages to websocket subscribers and to outputs such as OSC and MQTT."""
