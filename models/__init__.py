"""From skeleton frames to actions: features, classifiers, the recogniser and its training."""
