"""The server's side of the page's Teach and Replay tabs."""
