"""What the classifiers see: MSH and srpSFA features, the encoder, and sliding windows."""
