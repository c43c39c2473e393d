"""The report of `kinesic reps`: one HTML page that needs nothing else."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from math import isnan

from kinesic.models.interaction.repetitions import Exercise
from kinesic.models.messages import Repetition

GENERATOR = '<meta name="generator" content="kinesic reps">'
_STYLE = """
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif; }
h2 { margin-top: 2.5rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 0.8rem; border-bottom: 1px solid #ddd; text-align: right; }
th:first-child, td:first-child { text-align: left; }
svg { display: block; width: 100%; margin: 1rem 0; font-size: 11px; break-inside: avoid; }
line { stroke: #ddd; } line.target { stroke: #a34700; stroke-dasharray: 5 4; }
path { fill: none; stroke: #123; stroke-width: 1.3; stroke-linejoin: round; }
rect { fill: #bfe8dc; } rect.short { fill: #ffd9a8; } tr.short { background: #fff0db; }
"""
_WIDTH, _HEIGHT, _MARGIN = 900, 180, 36
_SECONDS_A_CHART = 120
_MEASURES = {
    "Peak": ("peak_deg", "{:.0f}°"),
    "Range": ("range_deg", "{:.0f}°"),
    "Out": ("up_s", "{:.1f} s"),
    "Hold": ("hold_s", "{:.1f} s"),
    "Back": ("down_s", "{:.1f} s"),
}


def report_page(name: str, exercises: Sequence[Exercise], target: float | None) -> str:
    moved = {(own.player, own.joint) for own in exercises if own.repetitions}
    shown = [own for own in exercises if (own.player, own.joint) in moved]
    header = ["", "Repetitions", *([] if target is None else [f"Short of {target:g}°"]), *_MEASURES]
    summary = _table(header, (_row(_summary(exercise, target)) for exercise in shown))
    sections = (_section(exercise, target) for exercise in shown if exercise.repetitions)
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">{GENERATOR}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Repetitions in {escape(name)}</title><style>{_STYLE}</style></head><body>
<h1>Repetitions in {escape(name)}</h1>
<p>Angles are 0° for a limb that hangs straight, and the first table gives medians. These are a
depth sensor's measurements, and no medical judgement.</p>
{summary if shown else "<p>No repetitions were found.</p>"}{"".join(sections)}
</body></html>
"""


def _title(exercise: Exercise) -> str:
    return f"Player {exercise.player}, {exercise.side} {exercise.joint}"


def _is_short(exercise: Exercise, repetition: Repetition, target: float | None) -> bool:
    return target is not None and exercise.falls_short(repetition, target)


def _summary(exercise: Exercise, target: float | None) -> list[object]:
    own = exercise.repetitions
    short = [] if target is None else [sum(exercise.falls_short(each, target) for each in own)]
    medians = (
        form.format(exercise.median(name)) if own else "" for name, form in _MEASURES.values()
    )
    return [_title(exercise), len(own), *short, *medians]


def _section(exercise: Exercise, target: float | None) -> str:
    rows = []
    for repetition in exercise.repetitions:
        short = _is_short(exercise, repetition, target)
        measures = (form.format(getattr(repetition, name)) for name, form in _MEASURES.values())
        cells = [repetition.count, f"{repetition.start:.1f} s", *measures, "short" * short]
        rows.append(_row(cells, short))
    table = _table(["Number", "Start", *_MEASURES, ""], rows)
    return f"\n<h2>{_title(exercise)}</h2>{''.join(_charts(exercise, target))}{table}"


def _table(header: Sequence[str], rows: Iterable[str]) -> str:
    return (
        f"<table><tr>{''.join(f'<th>{text}</th>' for text in header)}</tr>{''.join(rows)}</table>"
    )


def _row(cells: Iterable[object], short: bool = False) -> str:
    return f'<tr class="{"short" * short}">{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>\n'


def _charts(exercise: Exercise, target: float | None) -> Iterator[str]:
    """A long recording is drawn in several, and only where something happens."""
    first_s, duration_s = exercise.times_s[0], exercise.times_s[-1] - exercise.times_s[0]
    count = int(duration_s / _SECONDS_A_CHART) + 1
    for part in range(count):
        from_s, to_s = (first_s + duration_s * edge / count for edge in (part, part + 1))
        first = bisect_right(exercise.repetitions, from_s, key=lambda repetition: repetition.end)
        after = bisect_left(exercise.repetitions, to_s, key=lambda repetition: repetition.start)
        if own := exercise.repetitions[first:after]:
            yield _chart(exercise, own, from_s, to_s, target)


def _chart(
    exercise: Exercise,
    repetitions: Sequence[Repetition],
    from_s: float,
    to_s: float,
    target: float | None,
) -> str:
    def x(time_s: float) -> float:
        return round(_WIDTH * (min(max(time_s, from_s), to_s) - from_s) / (to_s - from_s), 1)

    def level(degrees: float, kind: str) -> str:
        y = _HEIGHT - degrees
        return f'<line class="{kind}" x2="{_WIDTH}" y1="{y:g}" y2="{y:g}"/>'

    parts = []
    for own in repetitions:
        left, right, short = x(own.start), x(own.end), _is_short(exercise, own, target)
        width = max(right - left - 1, 1)
        parts += [
            f'<rect class="{"short" * short}" x="{left}" width="{width:.1f}" height="{_HEIGHT}"/>',
            f'<text x="{(left + right) / 2:.1f}" y="-4" text-anchor="middle">{own.count}</text>',
        ]
    for degrees in range(0, 181, 45):
        label = f'<text x="-5" y="{_HEIGHT - degrees + 4}" text-anchor="end">{degrees}°</text>'
        parts += [level(degrees, ""), label]
    for time_s in (from_s + (to_s - from_s) * step / 6 for step in range(7)):
        parts.append(
            f'<text x="{x(time_s)}" y="{_HEIGHT + 16}" text-anchor="middle">{time_s:.1f} s</text>'
        )
    path, pen = [], "M"
    inside = slice(bisect_left(exercise.times_s, from_s), bisect_right(exercise.times_s, to_s))
    for time_s, angle in zip(exercise.times_s[inside], exercise.degrees[inside], strict=True):
        seen = not isnan(angle)
        path += [f"{pen}{x(time_s)} {_HEIGHT - angle:.1f}"] if seen else []
        pen = "L" if seen else "M"
    parts += [f'<path d="{"".join(path)}"/>', "" if target is None else level(target, "target")]
    box = f"{-_MARGIN} -18 {_WIDTH + 2 * _MARGIN} {_HEIGHT + 40}"
    return (
        f'<svg viewBox="{box}" role="img" aria-label="The angle over time">{"".join(parts)}</svg>'
    )
