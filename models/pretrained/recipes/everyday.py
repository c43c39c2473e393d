"""The recipe for `everyday`. The shipped model and the left-out ones are all made by it."""

from collections.abc import Sequence
from dataclasses import replace

from kinesic.models.heads.head import Gesture
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes.classes import source_of
from kinesic.models.pretrained.recipes.definitions import DEFINITIONS, SWIPES, Definition
from kinesic.models.pretrained.recipes.encoder_fitter import fit_encoder
from kinesic.models.pretrained.recipes.everyday_head import WINDOW_HOPS, fit_head
from kinesic.models.pretrained.recipes.network import EncoderSettings
from kinesic.models.pretrained.recipes.pool import Pool
from kinesic.models.takes.public_sets import card
from kinesic.models.takes.transforms import opposite
from kinesic.models.training.prototypes import prototypes
from kinesic.sensors.motion import Motion

_DESCRIPTION = "Common gestures and movements, with either hand or foot."
_PROTOTYPE_LEAD_IN_AND_OUT_S = 0.8
_STRICTEST_THRESHOLD = 0.85


def _gesture(name: str, label: Definition) -> Gesture:
    return Gesture(
        name,
        "counted" if label.stroke else "sustained",
        WINDOW_HOPS,
        WINDOW_HOPS,
        hold_s=label.hold_s,
        group=label.group,
        returns_as=opposite(name) if name in SWIPES else None,
        least_gap_s=label.least_gap_s,
        stroke=label.stroke,
        strictest=_STRICTEST_THRESHOLD,
        how=" ".join(way.described() for way in label.ways),
    )


GESTURES = tuple(map(_gesture, DEFINITIONS, DEFINITIONS.values()))


def trained(pool: Pool, clips: Sequence[Motion], settings: EncoderSettings, seed: int = 0) -> Model:
    """Train `everyday` on the pool's crops of these clips. The model is not yet calibrated."""
    crops = pool.made_of(clips)
    encoder, phases = fit_encoder(pool, crops, settings, seed)
    head = fit_head(pool, crops, encoder, GESTURES)
    real = [clip for clip in clips if source_of(clip) != "drawn"] or clips
    shown = prototypes(real, head, _PROTOTYPE_LEAD_IN_AND_OUT_S)
    head = replace(head, phases=phases, prototypes=shown, card=card(real, _DESCRIPTION, seed))
    return Model("everyday", (head,))
