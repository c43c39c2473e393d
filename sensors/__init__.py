"""Skeleton frames and where they come from: devices, recordings and public data sets."""
