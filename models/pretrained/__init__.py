"""The models that ship with kinesic, and the recipes that they are built from."""
