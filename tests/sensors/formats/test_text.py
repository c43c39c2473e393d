import pytest

from kinesic.sensors.parsing.text import TextFile


def last_line(path, content):
    path.write_bytes(content)
    return list(TextFile(path).lines())[-1][1]


@pytest.mark.parametrize("shift", range(7))
def test_long_utf8_is_read_wherever_its_characters_fall(tmp_path, shift):
    assert last_line(tmp_path / "f", ("a" * shift + "\n" + "début\n" * 50_000).encode()) == "début"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("rows", [0, 100_000])
def test_an_accent_may_come_alone_or_late(tmp_path, encoding, rows):
    assert last_line(tmp_path / "f", ("1,2,3\n" * rows + "1,2,é").encode(encoding)) == "1,2,é"


def test_the_only_accent_may_lie_across_two_blocks(tmp_path):
    assert last_line(tmp_path / "f", ("\n" * (2**18 - 1) + "é").encode()) == "é"
