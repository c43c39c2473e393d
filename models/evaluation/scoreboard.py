"""The report of `kinesic score`: a model's figures on some recordings, as JSON values."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from kinesic.models.evaluation.events import Outcome, Tally
from kinesic.models.model import Model


def scoreboard(model: Model, outcomes: Sequence[Outcome], iou: float) -> dict[str, Any]:
    """The figures in all and for each label that occurs, the confusion matrix, and each clip."""
    total = Tally.pooled(outcome.tally(iou) for outcome in outcomes)
    by_label = {name: total.of(name) for name in model.labels}
    return {
        "model": model.name,
        "iou": iou,
        "minutes": total.duration_s / 60,
        **_figures(total),
        "labels": {
            name: _figures(tally)
            for name, tally in by_label.items()
            if tally.found or tally.missed or tally.false_events
        },
        "confusion": _confusion(outcomes, iou),
        "clips": [*map(_clip_report, outcomes)],
    }


def _figures(tally: Tally) -> dict[str, float | None]:
    return {
        "precision": tally.precision,
        "recall": tally.recall,
        "f1": tally.f1,
        "hits": len(tally.hits),
        "missed": len(tally.missed),
        "false_events": len(tally.false_events),
        "false_per_minute": tally.false_per_minute,
        "median_peak_delay_s": tally.median_peak_delay_s,
        "median_delay_s": tally.median_delay_s,
    }


def _confusion(outcomes: Sequence[Outcome], iou: float) -> dict[str, object]:
    """The confusion matrix `counts[true][predicted]`, in the order of `labels`.

    The last label, null, stands for no action.
    """
    counts = Counter(pair for outcome in outcomes for pair in outcome.predictions(iou))
    labels = [*sorted({name for pair in counts for name in pair if name}), None]
    matrix = [[counts[true, predicted] for predicted in labels] for true in labels]
    return {"labels": labels, "counts": matrix}


def _clip_report(outcome: Outcome) -> dict[str, object]:
    """One recording's true labels and events. `predicted` is the most confident event's label."""
    surest = max(outcome.events, key=lambda event: event.confidence, default=None)
    return {
        "clip": outcome.name,
        "predicted": surest and surest.label,
        "truth": [{"label": x.name, "start": x.start_s, "end": x.end_s} for x in outcome.truth],
        "events": [
            {"label": x.label, "start": x.start_s, "end": x.end_s, "confidence": x.confidence}
            for x in outcome.events
        ],
    }
