"""What the classifiers see: MSH and srpSFA features, and sliding windows."""
