"""The models that ship with kinesic. `recipes/` rebuilds them."""
