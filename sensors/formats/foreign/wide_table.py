"""Wide tables: a row for each frame or each person, and columns for the joints."""

from kinesic.sensors.formats.foreign.columns import read_rows
from kinesic.sensors.formats.foreign.headerless import columns_by_data
from kinesic.sensors.formats.foreign.headers import columns_by_name
from kinesic.sensors.parsing.delimited import Table
from kinesic.sensors.parsing.raw import RawFile, ReadOptions


def open_table(table: Table, options: ReadOptions) -> RawFile:
    """Open a wide table, finding its columns from its header or else from its numbers."""
    columns = columns_by_name(table, options.layout) or columns_by_data(table, options)
    return RawFile(
        "wide table with a header" if columns.header else "wide table",
        columns.layout,
        lambda: read_rows(table, columns),
        row_per_body=len(columns.people) == 1,
        stamp_unit_s=columns.time.unit_s,
        assumptions=tuple(columns.assumptions),
    )
