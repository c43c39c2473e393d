"""Prints the benchmarks' tables, and writes them into the docs."""

import re
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"


def show(header, rows):
    """Print a Markdown table, and return it."""
    lines = [header, ["---"] * len(header), *rows]
    table = "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
    print(table, end="\n\n", flush=True)
    return table


def publish(name, header, rows, page="evaluation.md"):
    """Print a table, and put it between `<!-- name -->` and `<!-- /name -->` in a docs page."""
    table, path = show(header, rows), DOCS / page
    text, found = re.subn(
        f"(<!-- {name} -->).*?(<!-- /{name} -->)",
        lambda match: f"{match[1]}\n{table}\n{match[2]}",
        path.read_text("utf-8"),
        flags=re.DOTALL,
    )
    if not found:
        raise SystemExit(f"{path} has no table marked {name}")
    path.write_text(text, "utf-8")
