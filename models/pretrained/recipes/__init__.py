"""All that only the rebuild of the shipped models needs."""
