"""Readers of other programs' files. Each only finds the numbers, and returns a `RawFile`."""
