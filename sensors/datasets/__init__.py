"""Readers for public data sets in their original formats. Each module's `load` reads a folder."""
