"""Turn the metadata of a model file of format 1, 2 or 3 into that of today's format.

A file of format 1 or 2 holds a model and, under the prefix `base.`, the model that it was taught on
top of, and so on. Each becomes one head, with its own weights and decoder settings.
"""

import json
from collections.abc import Mapping
from typing import Any

from kinesic.models.features.windows import level
from kinesic.sensors.arrays import Floats

Json = dict[str, Any]

# Format 1 does not record its features. These are what they were, and must never change.
_FORMAT_1_FEATURES = {
    "frames": {
        "rate_hz": 15,
        "bone_lengths_m": [0.47, 0.27, 0.35, 0.27, 0.24, 0.27, 0.24, 0.18, 0.42, 0.38, 0.42, 0.38],
        "heading_memory_s": 1.5,
        "vertical_memory_s": 5.0,
        "travel_weight": 2.5,
        "centre_memory_frames": 45,
        "directions": [[0, 2], [2, 3], [4, 8], [7, 11], [4, 5], [5, 6], [3, 7], [12, 13], [13, 14],
                       [8, 9], [9, 10], [3, 11], [16, 17], [17, 18]],
        "movers": [0, 3, 5, 9, 6, 10, 13, 17, 14, 18],
        "orders": [0, 1, 2, 3, 4, 5, 6, 7],
        "softness": 0.1,
        "slow_m_per_s": 0.5,
    },
    "cells": ((-0.8, -0.25), (-0.25, 0.0), *level(6)),
    "spread_cells": 6,
}  # fmt: skip


def upgraded(version: str, texts: list[str], arrays: Mapping[str, Floats]) -> Json:
    """Convert a file's metadata to that of a `Model` in the current format.

    `texts` are the JSON of the model, of its base, and so on. Arrays keep their old names.
    """
    if version in ("1", "2"):
        return _from_format_1_or_2(texts, arrays)
    model: Json = json.loads(texts[0])
    if version == "3":
        for head in model["heads"]:
            del head["measures_bounds"]
    return model


def _from_format_1_or_2(texts: list[str], arrays: Mapping[str, Floats]) -> Json:
    heads: list[Json] = []
    for depth, text in reversed(list(enumerate(texts))):
        old, prefix = {"features": _FORMAT_1_FEATURES} | json.loads(text), "base." * depth
        is_shared = f"{prefix}postures.centres" not in arrays
        front_end = heads[-1]["front_end"] if is_shared else _front_end_json(old, prefix, arrays)
        heads.append(_head_json(old, prefix, front_end))
    return {"name": old["name"], "heads": heads}


def _front_end_json(old: Json, prefix: str, arrays: Mapping[str, Floats]) -> Json:
    postures: Json = {name: f"{prefix}postures.{name}" for name in ("projection", "centres")}
    postures["softness"] = arrays[f"{prefix}postures.softness"].item()
    encoder = {
        "entry": _affine_json(f"{prefix}encoder.", "entry", "entry_offsets"),
        "taps": f"{prefix}encoder.taps",
        "biases": f"{prefix}encoder.biases",
        "dilations": old.get("dilations"),
        "exit": _affine_json(f"{prefix}encoder.", "exit", "exit_offsets"),
    }
    return {
        "postures": postures,
        "encoder": encoder if encoder["dilations"] else None,
        "settings": old["features"]["frames"],
    }


def _head_json(old: Json, prefix: str, front_end: Json) -> Json:
    taught, has_encoder = old.get("embedded", False), front_end["encoder"] is not None
    frame_signals = ["harmonics", "state"] if has_encoder else ["harmonics"]
    maps = [_affine_json(f"{prefix}elm.", "projection", "offsets")]
    if taught:
        maps.append(_affine_json(f"{prefix}elm.", "state_projection", "state_offsets"))
    elm = {
        "projection": {"maps": maps, "on_sphere": taught},
        "centres": f"{prefix}elm.centres",
        "output_weights": f"{prefix}elm.output_weights",
    }
    svm = {
        "reads_means": has_encoder,
        "share": old["svm_share"],
        "decision": _affine_json(f"{prefix}svm.", "weights", "offsets"),
    }
    phases = {
        "labels": old.get("phase_labels"),
        "signals": frame_signals,
        "hidden": _affine_json(f"{prefix}phases.", "hidden", "hidden_offsets"),
        "output": _affine_json(f"{prefix}phases.", "output", "output_offsets"),
    }
    return {
        **{field: old[field] for field in ("gestures", "window_frames", "steepness", "card")},
        "front_end": front_end,
        "signals": ["outputs"] if has_encoder and not taught else frame_signals,
        "layout": {field: old["features"][field] for field in ("cells", "spread_cells")},
        "elm": elm,
        "svm": None if taught else svm,
        "role": "taught" if taught else "plain",
        "phases": phases if phases["labels"] else None,
        "prototypes": {g["name"]: f"{prefix}prototypes.{g['name']}" for g in old["gestures"]},
    }


def _affine_json(prefix: str, weights: str, offsets: str) -> Json:
    return {"weights": prefix + weights, "offsets": prefix + offsets}
