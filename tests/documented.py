"""The command lines and Python snippets that the docs show."""

import re
import shlex

from tests.needs import ROOT

REFERENCE = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))


def blocks(language, pages=REFERENCE):
    texts = (page.read_text("utf-8") for page in pages)
    return [b for text in texts for b in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


def command_lines():
    """Those in `sh` blocks, without their comments and any installer in front."""
    lines = (line for block in blocks("sh", REFERENCE + GUIDES) for line in block.splitlines())
    found = (re.search(r"(KINESIC_\w+=\S+ )*\bkinesic [a-z-].*", line) for line in lines)
    return sorted({shlex.join(shlex.split(m[0], comments=True)) for m in found if m})
