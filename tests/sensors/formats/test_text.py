import pytest

from kinesic.sensors.formats.text import TextFile


@pytest.mark.parametrize("shift", range(7))
def test_long_utf8_is_read_wherever_its_characters_fall(tmp_path, shift):
    (tmp_path / "take.csv").write_text("a" * shift + "\n" + "début\n" * 50_000, "utf-8")
    assert list(TextFile(tmp_path / "take.csv").lines())[-1][1] == "début"
