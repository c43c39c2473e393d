"""Readers for the public data sets that have formats of their own."""
