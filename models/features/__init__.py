"""What the classifiers see: standard poses, MSH and srpSFA features, and sliding windows."""
