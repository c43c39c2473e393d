"""Live sensors. Their libraries are loaded only when one is asked for."""
