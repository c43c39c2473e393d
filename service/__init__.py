"""The websocket service and the command line."""
