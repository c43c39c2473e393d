"""Other programs' skeleton files.

Each reader only finds the numbers, and gives a `RawFile`. `interpret` then settles units, axes,
time and identities in one way for all of them, and checks the result against the body itself.
"""
