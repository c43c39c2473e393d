import re

import pytest

from tests.needs import ROOT


@pytest.mark.parametrize(
    ("package", "above"), [("sensors", "models|service"), ("models", "service")]
)
def test_imports_run_one_way(package, above):
    sources = list((ROOT / package).rglob("*.py"))
    assert sources
    assert not [
        path for path in sources if re.search(rf"kinesic\.({above})", path.read_text("utf-8"))
    ]
