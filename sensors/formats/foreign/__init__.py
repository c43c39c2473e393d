"""Other programs' files. Each reader only finds the numbers, and gives a `RawFile`."""
