"""From labelled motion to a model file. Nothing here is imported in order to serve."""
