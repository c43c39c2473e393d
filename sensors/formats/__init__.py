"""Readers and writers of skeleton files. `files.open_recording` picks the reader."""
