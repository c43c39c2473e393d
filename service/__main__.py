"""Run the `kinesic` command as `python -m kinesic.service`."""

from kinesic.service.cli import main

if __name__ == "__main__":
    main()
