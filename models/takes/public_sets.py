"""The public data sets: how to load each, and its credit and licence."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path

from kinesic.models.heads.head import Card
from kinesic.models.takes.reading import merged_tracks, parts_of
from kinesic.models.takes.spans import trimmed, with_spans
from kinesic.sensors.datasets import (
    florence,
    intellirehab,
    machete,
    msr_action3d,
    utd_mhad,
    utkinect,
)
from kinesic.sensors.datasets.folders import files_like
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Label, Recording
from kinesic.sensors.motion import Motion

# G3D has an action point for each step or beat of these.
G3D_REPETITIVE = ("walk", "run", "climb", "wave", "flap", "clap")
_G3D_MARGIN_S = 0.8
_NO_LICENCE = "published for research, with no licence stated"


CREDITS = {
    "utkinect": f"UTKinect-Action3D (Xia, Chen, Aggarwal, 2012): {_NO_LICENCE}",
    "g3d": f"G3D (Bloom, Makris, Argyriou, 2012): {_NO_LICENCE}",
    "msr-action3d": f"MSR Action3D (Li, Zhang, Liu, 2010): {_NO_LICENCE}",
    "utd-mhad": f"UTD-MHAD (Chen, Jafari, Kehtarnavaz, 2015): {_NO_LICENCE}",
    "florence3d": "Florence 3D Actions (Seidenari, Varano, Berretti, Del Bimbo, Pala, 2013), as "
    f"prepared by Devanne and by Vemulapalli, Arrate and Chellappa (2014): {_NO_LICENCE}",
    "machete": "Machete (Taranta, Pittman, Maghoumi, Maslych, Moolenaar, LaViola, 2021): "
    "MIT licence",
    "intellirehab": "IntelliRehabDS (Miron, Sadawi, Ismail, Hussain, Grosan, 2021): "
    "reported as CC BY 4.0",
    "kinder-gator": f"Kinder-Gator (Aloba and others, 2018): {_NO_LICENCE}",
    "nw-ucla": f"Northwestern-UCLA (Wang, Nie, Xia, Wu, Zhu, 2014): {_NO_LICENCE}",
    "gtu": "GTU Action 3D (Yucer, 2017): copyright, with no permission stated",
    "ui-prmd": "UI-PRMD (Vakanski, Jun, Paul, Baker, 2018): reported as ODC PDDL",
    "cmu": "CMU motion capture (mocap.cs.cmu.edu, funded by NSF EIA-0196217), as converted by "
    "Hahne: reported as free for research and commercial projects",
    "hdm05": "HDM05 (Müller, Röder, Clausen, Eberhardt, Krüger, Weber, 2007): "
    "reported as CC BY-SA 3.0",
    "sbu": f"SBU Kinect Interaction (Yun, Honorio, Chattopadhyay, Berg, Samaras, 2012): "
    f"{_NO_LICENCE}",
    "accad": "Open Motion Project (ACCAD, The Ohio State University): reported as CC BY 3.0",
    "wmft": "Modified Wolf Motor Function Test (Barachant and others, 2016): BSD 3-clause licence",
    "cad60": f"CAD-60 (Sung, Ponce, Selman, Saxena, 2012): {_NO_LICENCE}",
    "seated-talk": "MPI Emotional Body Motion Database (Volkova and others, 2014): "
    "reported as CC BY 4.0",
    "taboo": f"Balance Corpus (as published by Pouw, Kadavá and others): {_NO_LICENCE}",
    "storytelling": "Gesture Phase Segmentation (Madeo, Wagner, Peres, 2013): "
    "reported as CC BY 4.0",
    "reactidle": "ReActIdle (Atxa Landa, Lazkano, Rodriguez, Rodríguez-Moreno, Irigoien, 2025): "
    "MIT licence",
    "slideshow": "Slideshow gestures (Abramochkin, Roth, Schneller, Schraud, Kumar, Baiju, Pawar, "
    "Gökmen and other students of the University of Würzburg): in part MIT licence, the rest "
    "unstated",
    "imu-arm": "gesture_database (wuze, 2018): no licence stated",
    "msrc12": "MSRC-12 (Fothergill, Mentis, Kohli, Nowozin, 2012): for scoring only",
}
# The recordings of these sets hold several actions each. The others' are clips of one.
CONTINUOUS_SETS = ("utkinect", "g3d", "slideshow", "imu-arm", "msrc12")
_CLIP_READERS = {
    "msr-action3d": msr_action3d.load,
    "utd-mhad": utd_mhad.load,
    "florence3d": florence.load,
    "machete": machete.load,
    "intellirehab": intellirehab.load,
}


def load_set(source: str, folder: Path) -> list[Motion]:
    """Load a data set from its folder. One with no reader of its own is in kinesic's format."""
    if source in _CLIP_READERS:
        return _CLIP_READERS[source](folder)
    if source == "utkinect":
        return _as_motions(utkinect.recordings(folder))
    found = files_like(folder, r"(.+)\.jsonl(\.gz)?", "take.jsonl")
    return _as_motions((match[1], open_recording(path)) for path, match in found)


def _as_motions(recordings: Iterable[tuple[str, Recording]]) -> list[Motion]:
    """One motion for each recording, joined across tracking faults so that no hard clip is lost."""
    motions = []
    for name, recording in recordings:
        parts = parts_of(recording, name)
        person = merged_tracks([piece for part in parts for piece in part.tracked().motions])
        motions.append(replace(person, labels=tuple(x for part in parts for x in part.labels)))
    return motions


@cache
def as_published(data: Path, source: str) -> list[Motion]:
    """Load a data set with its authors' labels. Subjects become `source/subject`, to be unique."""
    motions = load_set(source, data / source)
    return [replace(motion, subject=f"{source}/{motion.subject}") for motion in motions]


@cache
def as_takes(data: Path, source: str) -> list[Motion]:
    """Load a data set with labels fitted to the movement: idle ends trimmed, and peaks widened."""
    motions = as_published(data, source)
    if source in CONTINUOUS_SETS:
        return [with_spans(motion, G3D_REPETITIVE) for motion in motions]
    # Florence's clips have no idle ends: they stop in the middle of the action.
    return motions if source == "florence3d" else [trimmed(clip) for clip in motions]


def card(takes: Iterable[Motion], description: str, seed: int) -> Card:
    """A model card that credits the data sets from which these takes come."""
    subjects = {take.subject for take in takes}
    used = {subject.partition("/")[0] for subject in subjects}
    credits = tuple(credit for name, credit in CREDITS.items() if name in used)
    return Card(description, credits, len(subjects), seed=seed)


def utkinect_clips(folder: Path) -> list[Motion]:
    return [m.clip_of(label) for m in load_set("utkinect", folder) for label in m.labels]


def g3d_clips(folder: Path) -> list[Motion]:
    """Cut G3D into clips, one around each action point.

    A run of a repetitive action gives one clip, around its middle beat. All steering is one class.
    """
    clips = []
    for motion in load_set("g3d", folder):
        for name, group in groupby(motion.labels, key=lambda label: label.name):
            points = list(group)
            for point in [points[len(points) // 2]] if name in G3D_REPETITIVE else points:
                action = "steer" if name.startswith("steer") else name
                window = Label(action, point.start_s - _G3D_MARGIN_S, point.end_s + _G3D_MARGIN_S)
                clips.append(motion.clip_of(window))
    return clips
