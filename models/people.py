"""Read a file to arrays of times and joints, one person at a time."""

from pathlib import Path

from kinesic.models.takes.reading import parts_of
from kinesic.sensors.formats.files import NO_OPTIONS, open_recording
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import ReadOptions


def read_people(path: str | Path, options: ReadOptions = NO_OPTIONS) -> list[Motion]:
    """Everyone in a recording of any supported format, in the order in which they appear.

        for person in read_people("take.csv"):
            print(person.body, person.times_s.shape, person.joints.shape, person.labels)

    Where a file's clock starts again, everyone in it is listed anew.
    """
    parts = parts_of(open_recording(path, options), Path(path).name)
    return [person for part in parts for person in part.tracked().people()]
