"""The report of `kinesic reps`, as one self-contained HTML page."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from math import ceil, floor, isnan

from kinesic.models.interaction.repetitions import Exercise
from kinesic.service.cli.reps_summary import SHARE_OF_MEDIAN_RANGE_WHEN_SHORT, Counted, Series

# Marks a file as a report, which a later one may replace.
GENERATOR_TAG = '<meta name="generator" content="kinesic reps">'
_STYLE = """
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif; }
h2 { margin-top: 2.5rem; }
dl { display: grid; grid-template-columns: auto 1fr; gap: 0 1rem; } dt { font-weight: 600; }
dd { margin: 0; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 0.8rem; border-bottom: 1px solid #ddd; text-align: right; }
th:first-child, td:first-child { text-align: left; }
svg { display: block; width: 100%; margin: 1rem 0; font-size: 11px; break-inside: avoid; }
line { stroke: #ddd; } line.target { stroke: #a34700; stroke-dasharray: 5 4; }
path { fill: none; stroke: #123; stroke-width: 1.3; stroke-linejoin: round; }
rect { fill: #bfe8dc; } rect.short { fill: #ffd9a8; } tr.short { background: #fff0db; }
"""
# A chart's size in SVG units. One unit of height is one degree.
_WIDTH, _HEIGHT, _MARGIN = 900, 180, 36
_SECONDS_PER_CHART = 120
# Each column's heading, its field of `Repetition`, and its format.
_MEASURES = {
    "Peak": ("peak_deg", "{:.0f}°"),
    "Range": ("range_deg", "{:.0f}°"),
    "Out": ("up_s", "{:.1f} s"),
    "Hold": ("hold_s", "{:.1f} s"),
    "Back": ("down_s", "{:.1f} s"),
}


def report_page(
    name: str, all_series: Sequence[Series], target: float | None, notes: Sequence[str]
) -> str:
    """Build the page: a summary, then a chart and a table for each joint that moved."""
    short = "Short" if target is None else f"Short of {target:g}°"
    summary = _table(["", "Repetitions", short, *_MEASURES], map(_summary_row, all_series))
    sections = (_joint_section(series, target) for series in all_series if series.counted)
    if target is None:
        share = SHARE_OF_MEDIAN_RANGE_WHEN_SHORT
        short_means = f"Its range is under {share:.0%} of the usual one for that joint."
    else:
        short_means = f"Its peak did not reach {target:g}°."
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">{GENERATOR_TAG}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Repetitions in {escape(name)}</title><style>{_STYLE}</style></head><body>
<h1>Repetitions in {escape(name)}</h1>
{summary if all_series else ""}{"".join(f"<p><b>{note}</b></p>" for note in notes)}
<p>The table has the total and the medians for each joint. A player who steps out and comes back
keeps their count. These are a sensor's measurements, and no medical judgement.</p>
<dl><dt>Peak<dd>The furthest angle. A limb that hangs straight is at 0°.
<dt>Range<dd>How far the joint moved, from its rest to its peak.
<dt>Out, Hold, Back<dd>The time to reach the peak, the time spent there, and the time to return.
<dt>Short<dd>{short_means} These are marked in orange.</dl>{"".join(sections)}
</body></html>
"""


def _title(series: Series) -> str:
    return f"Player {series.player}, {series.side} {series.joint}"


def _summary_row(series: Series) -> str:
    medians = (
        form.format(series.median(name)) if series.counted else ""
        for name, form in _MEASURES.values()
    )
    return _row([_title(series), len(series.counted), series.short_count, *medians])


def _joint_section(series: Series, target: float | None) -> str:
    rows = []
    for number, repetition, is_short in series.counted:
        measures = (form.format(getattr(repetition, name)) for name, form in _MEASURES.values())
        remark = "short" if is_short else "rough" if repetition.rough else ""
        cells = [number, f"{repetition.start:.1f} s", *measures, remark]
        rows.append(_row(cells, is_short))
    table = _table(["Number", "Start", *_MEASURES, ""], rows)
    charts = (chart for visit in series.visits for chart in _charts(*visit, target))
    return f"\n<h2>{_title(series)}</h2>{''.join(charts)}{table}"


def _table(header: Sequence[str], rows: Iterable[str]) -> str:
    headings = "".join(f"<th>{text}</th>" for text in header)
    return f"<table><tr>{headings}</tr>{''.join(rows)}</table>"


def _row(cells: Iterable[object], is_short: bool = False) -> str:
    text = "".join(f"<td>{cell}</td>" for cell in cells)
    return f'<tr class="{"short" if is_short else ""}">{text}</tr>\n'


def _charts(exercise: Exercise, counted: list[Counted], target: float | None) -> Iterator[str]:
    """Chart the joint's angle over one visit.

    A long visit is split into several charts, and those with no repetition are left out.
    """
    if not counted:
        return
    first_s, duration_s = exercise.times_s[0], exercise.times_s[-1] - exercise.times_s[0]
    count = int(duration_s / _SECONDS_PER_CHART) + 1
    for part in range(count):
        from_s, to_s = (first_s + duration_s * edge / count for edge in (part, part + 1))
        first = bisect_right(counted, from_s, key=lambda entry: entry.repetition.end)
        after = bisect_left(counted, to_s, key=lambda entry: entry.repetition.start)
        if first < after:
            yield _chart(exercise, counted[first:after], from_s, to_s, target)


def _chart(
    exercise: Exercise, counted: list[Counted], from_s: float, to_s: float, target: float | None
) -> str:
    """Draw the angle from `from_s` to `to_s` as SVG, with each repetition shaded."""

    def x(time_s: float) -> float:
        clamped_s = min(max(time_s, from_s), to_s)
        return round(_WIDTH * (clamped_s - from_s) / (to_s - from_s), 1)

    def grid_line(degrees: float, kind: str) -> str:
        y = _HEIGHT - degrees
        return f'<line class="{kind}" x2="{_WIDTH}" y1="{y:g}" y2="{y:g}"/>'

    parts = []
    for number, repetition, is_short in counted:
        left, right = x(repetition.start), x(repetition.end)
        kind = "short" if is_short else ""
        width = max(right - left - 1, 1)
        parts += [
            f'<rect class="{kind}" x="{left}" width="{width:.1f}" height="{_HEIGHT}"/>',
            f'<text x="{(left + right) / 2:.1f}" y="-4" text-anchor="middle">{number}</text>',
        ]
    for degrees in range(0, 181, 45):
        label = f'<text x="-5" y="{_HEIGHT - degrees + 4}" text-anchor="end">{degrees}°</text>'
        parts += [grid_line(degrees, ""), label]
    step_s = next((step for step in (1, 2, 5, 10) if to_s - from_s <= 10 * step), 20)
    for tick_s in range(ceil(from_s / step_s) * step_s, floor(to_s) + 1, step_s):
        label = f'<text x="{x(tick_s)}" y="{_HEIGHT + 16}" text-anchor="middle">{tick_s} s</text>'
        parts.append(label)
    path, pen = [], "M"
    inside = slice(bisect_left(exercise.times_s, from_s), bisect_right(exercise.times_s, to_s))
    for time_s, angle in zip(exercise.times_s[inside], exercise.degrees[inside], strict=True):
        if isnan(angle):
            pen = "M"  # Break the line where the joint was not seen.
        else:
            path.append(f"{pen}{x(time_s)} {_HEIGHT - angle:.1f}")
            pen = "L"
    parts.append(f'<path d="{"".join(path)}"/>')
    if target is not None:
        parts.append(grid_line(target, "target"))
    box = f"{-_MARGIN} -18 {_WIDTH + 2 * _MARGIN} {_HEIGHT + 40}"
    drawing = "".join(parts)
    return f'<svg viewBox="{box}" role="img" aria-label="The angle over time">{drawing}</svg>'
