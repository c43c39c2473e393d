"""Learn a head from a few takes, as `kinesic train` does, and report how it went."""
