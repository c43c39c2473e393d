"""Wide tables: a row for each frame or each person, and columns for the joints."""

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.foreign.columns import read_rows
from kinesic.sensors.formats.foreign.headerless import columns_by_data
from kinesic.sensors.formats.foreign.headers import columns_by_name
from kinesic.sensors.formats.foreign.joint_names import (
    split_abbreviation,
    split_joint,
    split_number,
)
from kinesic.sensors.parsing.delimited import Table
from kinesic.sensors.parsing.raw import RawFile, ReadOptions


def open_table(table: Table, options: ReadOptions) -> RawFile:
    """Open a wide table, finding its columns from its header or else from its numbers."""
    _check_trc_markers(table)
    columns = columns_by_name(table, options.layout) or columns_by_data(table, options)
    return RawFile(
        "wide table with a header" if columns.header else "wide table",
        columns.layout,
        lambda: read_rows(table, columns),
        row_per_body=len(columns.people) == 1,
        stamp_unit_s=columns.time.unit_s,
        assumptions=tuple(columns.assumptions),
    )


def _check_trc_markers(table: Table) -> None:
    """Refuse a TRC file whose markers show no arms or no trunk, and name those that it lacks."""
    names = next((cells[2:] for _, cells in table.head if cells[0].strip() == "Frame#"), [])
    markers = [name for name in names if name.strip()]
    if not table.file.head_text.startswith("PathFileType") or all(map(split_number, markers)):
        return
    joints = {found[0] for x in markers if (found := split_joint(x) or split_abbreviation(x))}
    if joints & {"shoulder_left", "shoulder_right"} and joints & {"hip_left", "hip_right", "head"}:
        return
    missing = [
        f"{side[0].upper()}.{part.title()}"
        for part in ("shoulder", "elbow", "wrist", "hip", "knee", "ankle")
        for side in ("left", "right")
        if f"{part}_{side}" not in joints
    ]
    raise RecordingError(
        f"it has no markers named {', '.join(missing)}: give those names to the markers that are "
        "nearest to these joints. The arms and the hips are needed, and the legs are optional"
    )
