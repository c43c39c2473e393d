"""The command lines and Python snippets that the docs show."""

import re
import shlex

from tests.needs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    texts = (page.read_text("utf-8") for page in PAGES)
    return [b for text in texts for b in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


def command_lines():
    """Those in `sh` blocks, without their comments and any installer in front."""
    lines = (line for block in blocks("sh") for line in block.splitlines())
    found = (re.search(r"(KINESIC_\w+=\S+ )*\bkinesic [a-z-].*", line) for line in lines)
    return sorted({shlex.join(shlex.split(m[0], comments=True)) for m in found if m})
