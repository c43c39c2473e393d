"""Rebuild the shipped models: `python -m kinesic.models.pretrained DATA OUTPUT [NAME ...]`."""

import argparse
import sys
from pathlib import Path

from kinesic.models.pretrained.recipes import RECIPES
from kinesic.models.storage import SUFFIX, save_model


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the shipped models.")
    parser.add_argument("data", type=Path, help="the folder that holds the public data sets")
    parser.add_argument("output", type=Path, help="the folder to write the models to")
    parser.add_argument("names", nargs="*", default=list(RECIPES), help="the models to build")
    arguments = parser.parse_args()
    for name in arguments.names:
        print(f"Training {name}", file=sys.stderr)
        recipe = RECIPES[name]
        model = recipe.train(recipe.takes(arguments.data))
        save_model(model, arguments.output / f"{name}{SUFFIX}")


if __name__ == "__main__":
    main()
