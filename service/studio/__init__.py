"""What the page's Teach and Replay tabs do on the server."""
