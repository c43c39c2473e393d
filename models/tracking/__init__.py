"""From a sensor's bodies to people: who is who, which joints to trust, and the standard pose."""
