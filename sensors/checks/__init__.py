"""Whether times, units, axes and sides make sense: for files, pushed frames and devices alike."""
