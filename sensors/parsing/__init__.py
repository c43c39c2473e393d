"""Parsing that all readers share: from bytes to rows of numbers, and from those to frames.

`interpret` settles units, axes, time and identities in one way for every format.
"""
