"""Measures what teaching does to the model beneath.

Usage: uv run benchmarks/corrections.py DATA BUILD

BUILD is the output of `python -m kinesic.models.pretrained`. The base is always a left-out
`everyday` that never saw the data set.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache

import numpy as np
from lessons import DATA, TAKES, folder_of, known, lessons, people, unseen_by
from report import publish
from threadpoolctl import threadpool_limits

from kinesic.models.evaluation.events import Labelled, Tally
from kinesic.models.evaluation.streams import score_once
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes.classes import meaning
from kinesic.models.pretrained.recipes.definitions import STROKES
from kinesic.models.pretrained.recipes.everyday_takes import scoring_clips
from kinesic.models.pretrained.recipes.left_out import clip_tally
from kinesic.models.storage import load_model
from kinesic.models.takes.folder import Folder
from kinesic.models.training.teach import teach

# Classes that are taught under the built-in label that they show, and classes to be ignored.
BUILT_IN = {
    "utd-mhad": (("swipe_left", "throw", "squat"), ("push", "wave", "clap")),
    "machete": (("kick_right", "duck", "hook_left"),),
}
BACKGROUND = {"utd-mhad": (("tennis_serve",), ("bowling", "cross_arms", "catch"))}


@cache
def base(source):
    return load_model(unseen_by(source))


@cache
def clips_of(source):
    return [clip for clip in scoring_clips(DATA, source) if clip.subject in people(source)]


def class_of(clip):
    return clip.name.partition(":")[0]


def events(model, clips):
    scored = score_once(model, map(Labelled.of, clips))
    return {clip: each.outcome(model).events for clip, each in zip(clips, scored, strict=True)}


@cache
def base_events(source):
    return events(base(source), clips_of(source))


def tally(found, clips):
    return Tally.pooled(clip_tally(found[clip], clip) for clip in clips)


def split(source, teacher, classes):
    """The other people's clips, and the teacher's clips of these classes that were not taught."""
    others = [clip for clip in clips_of(source) if clip.subject != teacher]
    teachers = [clip for clip in clips_of(source) if clip.subject == teacher]
    by_class = ([clip for clip in teachers if class_of(clip) == name] for name in classes)
    return others, [clip for clips in by_class for clip in clips[TAKES:]]


def renamed(folder, name_of):
    labelled = ((take, take.labels[0]) for take in folder.clips)
    return Folder(
        [replace(take, labels=(replace(x, name=name_of(x.name)),)) for take, x in labelled]
    )


def built_in_names(source, teacher, classes):
    folder = renamed(folder_of(source, teacher, classes), lambda x: meaning(source, x).label)
    model = teach(folder, "m", base=base(source), known=known(source))[0]
    others, teachers = split(source, teacher, classes)
    before, after = base_events(source), events(model, others + teachers)
    hits = [clip for clip in others if tally(before, [clip]).hits]
    shown = [clip for clip in others + teachers if class_of(clip) in classes]

    def doubled(found):
        return sum(max(Counter(e.label for e in found[x]).values(), default=0) > 1 for x in shown)

    counts = Counter(
        hits=len(hits), lost=len(hits) - len(tally(after, hits).hits), teachers=len(teachers)
    )
    counts.update(before=len(tally(before, teachers).hits), after=len(tally(after, teachers).hits))
    counts.update(shown=len(shown), doubled_before=doubled(before), doubled=doubled(after))
    # The taught head is also tried alone, since the base would hide how late it answers.
    alone = events(Model.of(model.heads[-1]), shown)
    strokes = [x for x in model.labels if x in STROKES]
    hits = [tally(alone, shown).of(*strokes).hits, tally(after, shown).of(*strokes).hits]
    delays_s = [[hit.announced_s - hit.due_s for hit in each] for each in hits]
    return counts, tally(before, others), tally(after, others), *delays_s


def background(source, teacher, classes):
    takes = [replace(take, labels=()) for take in folder_of(source, teacher, classes).clips]
    model = teach(Folder(background=takes), "m", base=base(source), known=known(source))[0]
    others, teachers = split(source, teacher, classes)
    before = base_events(source) | events(base(source), takes)
    after = events(model, others + teachers + takes)
    counts = Counter(takes=len(takes), teachers=len(teachers))
    for when, found in (("before", before), ("after", after)):
        counts[f"takes {when}"] = sum(bool(found[take]) for take in takes)
        counts[f"teachers {when}"] = sum(bool(found[clip]) for clip in teachers)
    return counts, tally(before, others), tally(after, others)


def new_gestures(source, teacher, classes):
    """The classes get names of their own. Gives how much later each of the base's hits comes."""
    folder = renamed(folder_of(source, teacher, classes), lambda name: f"my {name}")
    model = teach(folder, "m", base=base(source), known=known(source))[0]
    others = split(source, teacher, classes)[0]
    before, after = base_events(source), events(model, others)
    built_in = {x: [e for e in after[x] if e.label in base(source).labels] for x in others}
    untaught, waits_s = [clip for clip in others if class_of(clip) not in classes], []
    for clip in untaught:
        for hit in tally(before, [clip]).hits:
            times_s = [
                [e.announced_s for e in x[clip] if e.label == hit.label] for x in (before, after)
            ]
            waits_s += [min(times_s[1]) - min(times_s[0])] if times_s[1] else []
    found = [x for x in others if any(e.label == f"my {class_of(x)}" for e in after[x])]
    counts = Counter(found=len(found), doubled=sum(bool(built_in[clip]) for clip in found))
    return counts, tally(before, untaught), tally(built_in, untaught), waits_s


def pooled(pool, work, jobs):
    """The summed counts, the clip F1 before and after, and anything else that `work` gives."""
    counts, before, after, *rest = zip(*pool.map(work, *zip(*jobs, strict=True)), strict=True)
    f1s = [f"{Tally.pooled(tallies).f1:.3f}" for tallies in (before, after)]
    return sum(counts, Counter()), f1s, *rest


def each_teacher(classes_by_source):
    return [
        (source, teacher, classes)
        for source, choices in classes_by_source.items()
        for teacher in people(source)
        for classes in choices
    ]


def milliseconds(times_s, quantiles):
    return ", ".join(f"{1000 * time_s:.0f} ms" for time_s in np.quantile(times_s, quantiles))


def rows(pool):
    f1 = "Clip F1 on other people"
    n, f1s, alone_s, together_s = pooled(pool, built_in_names, each_teacher(BUILT_IN))
    yield "**Three built-in names taught**", "", ""
    yield "The base's hits on other people that are kept", n["hits"], n["hits"] - n["lost"]
    yield f"The teacher's {n['teachers']} other clips that are found", n["before"], n["after"]
    yield f"Clips that give a label twice, of {n['shown']}", n["doubled_before"], n["doubled"]
    for heads, delays_s in (("the taught head alone", alone_s), ("both heads", together_s)):
        spread = milliseconds(np.concatenate(delays_s), (0.5, 0.9))
        yield f"From a stroke's peak to its event, by {heads}: the median and 90%", "", spread
    yield f1, *f1s
    n, f1s = pooled(pool, background, each_teacher(BACKGROUND))
    yield "**Lookalikes taught as background**", "", ""
    yield f"The {n['takes']} takes that give an event", n["takes before"], n["takes after"]
    yield (
        f"The teacher's {n['teachers']} other clips that give one",
        n["teachers before"],
        n["teachers after"],
    )
    yield f1, *f1s
    jobs = [("utd-mhad", teacher, classes[:2]) for teacher, classes in lessons("utd-mhad")]
    n, f1s, waits_s = pooled(pool, new_gestures, jobs)
    waits_s = np.concatenate(waits_s)
    yield "**Two new gestures taught**", "", ""
    yield f"Their {n['found']} hits that also give a built-in label", "", n["doubled"]
    yield "Built-in hits that come over 150 ms later", "", f"{np.mean(waits_s > 0.15):.0%}"
    spread = milliseconds(waits_s, (0.5, 0.9, 1))
    yield "Their added wait: the median, 90% and the longest", "", spread
    yield f"{f1}, of the built-in labels", *f1s


if __name__ == "__main__":
    with ProcessPoolExecutor(2, initializer=threadpool_limits, initargs=[1]) as workers:
        publish("corrections", ["", "Before", "After"], list(rows(workers)))
