"""From poses to every window's features: hop by hop for live bodies, or in one batch."""
