"""Rebuild the shipped models: `python -m kinesic.models.pretrained DATA OUTPUT [NAME ...]`."""

import argparse
from pathlib import Path

from kinesic.models.pretrained.recipes.rebuild import NAMES, rebuild


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the shipped models.")
    parser.add_argument("data", type=Path, help="the folder that holds the public data sets")
    parser.add_argument("output", type=Path, help="the folder to write the models to")
    parser.add_argument("names", nargs="*", default=NAMES, help=f"some of {', '.join(NAMES)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(NAMES):
        parser.error(f"there is no recipe for {min(unknown)}")
    rebuild(arguments.data, arguments.output, arguments.names)


if __name__ == "__main__":
    main()
