"""The recipe for `everyday`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from kinesic.models.features.front_end import FrontEnd
from kinesic.models.heads.head import Gesture
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes.classes import GROUPS, LABELS, SOURCES, STROKES, SWIPES
from kinesic.models.pretrained.recipes.clip_bank import ClipBank
from kinesic.models.pretrained.recipes.clip_labels import ToPeak, paged
from kinesic.models.pretrained.recipes.crops import CropMaker
from kinesic.models.pretrained.recipes.encoder_fitter import fit_encoder
from kinesic.models.pretrained.recipes.everyday_head import WINDOW_HOPS, HeadSettings, fit_head
from kinesic.models.pretrained.recipes.everyday_takes import training_clips
from kinesic.models.pretrained.recipes.fitting import card, key_postures
from kinesic.models.pretrained.recipes.left_out import Fold
from kinesic.models.pretrained.recipes.network import EncoderSettings
from kinesic.models.takes.spans import SourceClass, actions_in
from kinesic.models.takes.transforms import opposite
from kinesic.models.training.prototypes import prototypes
from kinesic.sensors.motion import Motion

_DESCRIPTION = "Common gestures and movements, with either hand or foot."
# A hand that is only on its way to a wave must not count as raised, nor one step as a walk.
_HOLDS_S = {"wave": 0.33, "clap": 0.0, "raise_hand": 0.47, "walk": 0.27}
# Nobody makes the same stroke again more quickly.
_LEAST_GAPS_S = {"punch": 0.25, "kick": 0.4, "jump": 0.3}
_USUAL_GAP_S = 0.6
_POSTURES = 24
_PROTOTYPE_MARGIN_S = 0.8
_PAGED_SHARE = 0.4
# The range in which calibration on left-out data sets may put each threshold. Without the upper
# limit, one lookalike in one data set could make a label with few real clips nearly deaf.
THRESHOLDS = (0.3, 0.6)


def _gesture(name: str) -> Gesture:
    group = next(group for group, names in GROUPS.items() if name in names)
    gesture = Gesture(name, "sustained", WINDOW_HOPS, WINDOW_HOPS, threshold=0.5, group=group)
    if name not in STROKES:
        return replace(gesture, hold_s=_HOLDS_S[name])
    return replace(
        gesture,
        kind="counted",
        hold_s=0,
        stroke=STROKES[name],
        least_gap_s=_LEAST_GAPS_S.get(name, _USUAL_GAP_S),
        returns_as=opposite(name) if name in SWIPES else None,
    )


GESTURES = tuple(map(_gesture, LABELS))
ENCODER, HEAD = EncoderSettings(), HeadSettings()
# The left-out models are trained for less time, so that the whole rebuild fits in an hour.
LEFT_OUT_ENCODER = replace(ENCODER, steps=5000)


def takes(data: Path, fold: Fold) -> list[Motion]:
    sources = [source for source in SOURCES if source not in fold.sources]
    clips = (clip for source in sources for clip in training_clips(data, source))
    return [clip for clip in clips if not fold.leaves_out(data, clip)]


def trained(
    real: Sequence[Motion],
    drawn: Sequence[Motion],
    encoder_settings: EncoderSettings = ENCODER,
    head_settings: HeadSettings = HEAD,
    seed: int = 0,
) -> Model:
    """Train `everyday` on real clips and drawn ones. The model is not yet calibrated."""
    maker = CropMaker(ClipBank(with_paging([*real, *drawn], seed)), seed)
    front_end = FrontEnd(key_postures(maker.batch(120).joints, _POSTURES), None)
    encoder, phases = fit_encoder(maker, front_end, encoder_settings, seed)
    head = fit_head(maker, replace(front_end, encoder=encoder), GESTURES, head_settings)
    # A drawing shows how to do a label only if no real clip does.
    recorded = {action.name for clip in real for action in actions_in(clip)}
    stand_ins = [clip for clip in drawn if any(x.name not in recorded for x in actions_in(clip))]
    shown = prototypes([*real, *stand_ins], head, _PROTOTYPE_MARGIN_S)
    head = replace(head, phases=phases, prototypes=shown, card=card(real, _DESCRIPTION, seed))
    head = head.restricted_to(shown)  # A label that no clip shows has not been learned.
    return Model("everyday", (head,))


def with_paging(clips: Sequence[Motion], seed: int) -> list[Motion]:
    """The clips, and some of their swipes repeated with the arm kept up."""
    rng, repeated = np.random.default_rng(seed), []
    for clip in clips:
        swipes = [x for x in clip.labels if isinstance(x, ToPeak) and x.name in SWIPES]
        if swipes and swipes[0].end_s - swipes[0].start_s > 0.15 and rng.random() < _PAGED_SHARE:
            pages = paged(clip, swipes[0], rng)
            classes = [label for label in clip.labels if isinstance(label, SourceClass)]
            repeated.append(replace(pages, labels=(*pages.labels, *classes)))
    return [*clips, *repeated]
