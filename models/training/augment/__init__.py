"""Many varied performances out of a few takes."""
