"""Checks that times, units, axes and sides make sense, in files, pushed frames and devices."""
