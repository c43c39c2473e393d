"""One motion, written as each kind of program would write it."""

import json
import re
from datetime import datetime, timedelta

import numpy as np
from scipy.spatial.transform import Rotation

from kinesic.sensors.layouts import AZURE, KINECT_V1, KINECT_V2, OPENNI
from tests.factories import in_layout

ID = 72057594037928243
START = datetime(2026, 3, 4, 10, 59, 58)
SDK_NAMES = [name.title().replace("_", "") for name in KINECT_V2.joints]
QUATERNION = [0.1, 0.7, 0.1, 0.7]


def poses(frames, layout=KINECT_V2):
    return np.array([in_layout(frame, layout).bodies[0].joints for frame in frames]).round(4)


def table(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def flat(pose, before=(), after=()):
    return [value for joint in pose.tolist() for value in (*before, *joint, *after)]


def ticks(index):
    return 31867373716 + round(index * 1e7 / 30)


def named(frames, stamp, time_name="Time", template="{}_{}", layout=KINECT_V2, names=SDK_NAMES):
    header = [template.format(name, axis) for name in names for axis in "XYZ"]
    rows = ([stamp(i), *flat(pose[: len(names)])] for i, pose in enumerate(poses(frames, layout)))
    return table([[time_name, *header], *rows])


def by_axis_in_another_order(frames):
    header = [f"{name}.{axis}" for axis in "xyz" for name in SDK_NAMES[::-1]]
    rows = (["ann", *pose[::-1].T.ravel().tolist(), i] for i, pose in enumerate(poses(frames)))
    return "Device;Kinect v2\nRate;30\n\n" + table([["who", *header, "frame"], *rows], ";")


def with_other_columns(frames):
    kinds = ["TrackingState", "DepthX", "DepthY", *(f"Position{axis}" for axis in "XYZ")]
    kinds += [f"Orientation{axis}" for axis in "XYZW"]
    header = ["time (ms)", "TrackingId", "HandLeftState", "HandRightState"]
    header += [name + kind for name in SDK_NAMES for kind in kinds]
    rows = (
        [
            round(i * 1000 / 30),
            ID,
            "NotTracked",
            "Open",
            *flat(pose, ["Tracked", 250, 200], QUATERNION),
        ]
        for i, pose in enumerate(poses(frames))
    )
    return table([header, *rows], "\t")


def two_header_lines(frames):
    top = [cell for name in SDK_NAMES for cell in (name, "", "")]
    return table([top, ["X", "Y", "Z"] * 25, *map(flat, poses(frames))], ";")


def tuple_cells(frames):
    rows = []
    for i, pose in enumerate(poses(frames)):
        stamp = START + timedelta(seconds=i / 30)
        rows.append([stamp, *(f'"{tuple(joint)}"' for joint in pose[::-1].tolist())])
        rows.append([stamp, *[f'"{tuple(QUATERNION)}"'] * 25])
    return table([["datetime", *SDK_NAMES[::-1]], *rows])


def azure_table(frames):
    header = [f"{name.upper()} ({kind})" for name in AZURE.joints for kind in "cxyz"]
    millimetres = (poses(frames, AZURE) * (-1000, -1000, 1000)).round(1)
    rows = ([round(i * 1e6 / 30), 1, *flat(pose, [2])] for i, pose in enumerate(millimetres))
    return table([["timestamp", "body_idx", *header], *rows], ";")


def xef_tools(frames):
    header = "EventIndex,Time,SkeletonId,HandLeftConfidence,HandLeftState,HandRightConfidence,"
    header += (
        "HandRightState"
        + ",Joint,Status,PositionX,PositionY,PositionZ,{}".format(
            ",".join(f"Rotation{axis}" for axis in "WXYZ")
        )
        * 25
    )
    rows = (
        [3 * i, ticks(i), ID, "LOW", "UNKNOWN", "HIGH", "OPEN"]
        + [
            cell
            for name, joint in zip(SDK_NAMES, pose.tolist(), strict=True)
            for cell in (name, "TRACKED", *joint, *QUATERNION)
        ]
        for i, pose in enumerate(poses(frames))
    )
    return f"{header}\n{table(rows)}"


def bare(frames, lead=lambda i: [], separator=",", layout=KINECT_V2, scale=1, **around):
    scaled = (poses(frames, layout) * scale).round(4)
    return table(([*lead(i), *flat(pose, **around)] for i, pose in enumerate(scaled)), separator)


def node_body(pose, **fields):
    joints = [
        {"depthX": 0.4, "cameraX": x, "cameraY": y, "cameraZ": z, "trackingState": 2}
        for x, y, z in pose.tolist()
    ]
    return {"tracked": True, "trackingId": str(ID), "joints": joints, **fields}


def node_kinect2(frames):
    empty = {"bodyIndex": 0, "tracked": False}
    slots = ([empty, node_body(pose), *[empty] * 4] for pose in poses(frames))
    return json.dumps({"bodyFrame": [{"bodies": bodies} for bodies in slots]})


def kinectron(frames):
    times = (
        {"record_startime": 1.5e12, "record_timestamp": round(i * 1000 / 30)} for i in range(9999)
    )
    return json.dumps([node_body(pose, **next(times)) for pose in poses(frames)], indent=1)


def kinectron_azure(frames):
    bodies = (node_body(pose) for pose in poses(frames, AZURE) * (-1000, -1000, 1000))
    return json.dumps([{"bodies": [{"id": 1, "skeleton": body}]} for body in bodies])


def csharp(frames):
    def body(i, pose):
        joints = {
            name: {"Position": dict(zip("XYZ", joint, strict=True)), "TrackingState": 2}
            for name, joint in zip(SDK_NAMES, pose.tolist(), strict=True)
        }
        return {"IsTracked": True, "TrackingId": ID, "Joints": joints, "Time": f"{i / 30:010.7f}"}

    return "".join(json.dumps(body(*pair)) + "\n" for pair in enumerate(poses(frames)))


def ntu(frames):
    rows = [[len(frames)]]
    for pose in poses(frames):
        rows += [[1], [ID, 0, 1, 1, 1, 1, 0, 0.02, 0.1, 2], [25]]
        rows += [[*joint, 277.4, 191.8, 1036.2, 519.1, *QUATERNION, 2] for joint in pose.tolist()]
    return table(rows, " ")


def unity(frames):
    return table(
        [
            f"{i / 30:.3f}|kb",
            10_000 * ticks(i),
            6,
            25,
            0,
            0,
            1,
            ID,
            *flat(pose[:24], [2]),
            0,
            0,
            0,
            0,
        ]
        for i, pose in enumerate(poses(frames))
    )


def unity_azure(frames):
    order = [0, 1, 2, 3, 26, 4, 5, 6, 7, 8, 11, 12, 13, 14, 15, *range(18, 26), *range(27, 32)]
    rows = (
        [f"{i / 30:.3f}|k4b", ticks(i), 1, 32, -1, -1, 1, 1, ID, *flat(pose[order], [2], [9, 8, 7])]
        for i, pose in enumerate(poses(frames, AZURE) * (-1, -1, 1))
    )
    return table(([*row, 0, 0, 0, 0] for row in rows), ";")


def offline_processor(frames):
    millimetres = (poses(frames, AZURE) * (-1000, -1000, 1000)).tolist()
    bodies = ([{"body_id": 1, "joint_positions": joints}] for joints in millimetres)
    rows = [{"bodies": b, "timestamp_usec": round(i * 1e6 / 30)} for i, b in enumerate(bodies)]
    return json.dumps(
        {"bone_list": [["HEAD", "NECK"]], "frames": rows, "joint_names": []}, indent=1
    )


def keyed(frames, keys=range(25)):
    joints = (node_body(pose)["joints"] for pose in poses(frames))
    return json.dumps(
        [dict(zip(map(str, keys), pose, strict=True)) for pose in joints], sort_keys=True
    )


def long_table(frames, names=SDK_NAMES, header=("Time", "JointType", "X", "Y", "Z")):
    rows = (
        [round(i / 30, 4), name, *joint]
        for i, pose in enumerate(poses(frames))
        for name, joint in zip(names, pose.tolist(), strict=False)
    )
    return table([*[header] * bool(header), *rows])


def spaced_cells(frames, header=()):
    rows = ([" ".join(map(str, joint)) for joint in pose.tolist()] for pose in poses(frames))
    return table([*[header] * bool(header), *rows])


def with_unnamed_column(frames, first):
    header, *lines = named(frames, lambda i: round(i / 30, 4)).splitlines()
    rows = ([i + 1, line] if first else [line, "wave"] for i, line in enumerate(lines))
    return table([[header], *rows])


def trc(frames):
    names = [re.sub(r"(.+)_([lr]).*", r"\2.\1", name) for name in KINECT_V1.joints]
    header = [
        ["PathFileType", 4, "(X/Y/Z)", "take.trc"],
        ["DataRate", "CameraRate", "NumFrames", "NumMarkers", "Units"],
        [60, 60, len(frames), 20, "mm"],
        ["Frame#", "Time", *(cell for name in names for cell in (name, "", ""))],
        ["", "", *(f"{axis}{number}" for number in range(1, 21) for axis in "XYZ")],
        [],
    ]
    millimetres = (1000 * poses(frames, KINECT_V1)).round(1)
    rows = ([i + 1, round(i / 30, 4), *flat(pose)] for i, pose in enumerate(millimetres))
    return table([*header, *rows], "\t")


def ros_time(index):
    return "{},{}".format(*divmod(1622211853_975517943 + round(index * 1e9 / 30), 10**9))


# Each joint of a rig: its name, its parent, and the common joint at which it lies.
RIG = [("Hips", None, 0), ("Chest", 0, 2), ("Head", 1, 3)]
for side, arm, leg in (("Left", 4, 12), ("Right", 8, 16)):
    for names, root, first in (("Arm ForeArm Hand", 1, arm), ("UpLeg Leg Foot", 0, leg)):
        parents = [root, len(RIG), len(RIG) + 1]
        RIG += [(f"rig:{side}{n}", parents[i], first + i) for i, n in enumerate(names.split())]


def bvh(frames, scale=39.37, axes=(-1, 1, -1)):
    """The first pose is the rig. Each limb's bones turn, and the trunk's joints move."""
    places = poses(frames, KINECT_V1) * axes * scale
    limbs = {index for index, (_, _, joint) in enumerate(RIG) if joint > 3}

    def block(index):
        name, parent, joint = RIG[index]
        offset = places[0, joint] - places[0, RIG[parent][2]] if index else np.zeros(3)
        moves = " Xposition Yposition Zposition" * (not index)
        turns = " Zrotation Xrotation Yrotation"
        text = f"{'JOINT' if index else 'ROOT'} {name}\n{{\nOFFSET {table([offset], ' ')}"
        text += f"CHANNELS {len((moves + turns).split())}{moves}{turns}\n"
        children = [block(child) for child, row in enumerate(RIG) if row[1] == index]
        tip = places[0, joint + 1] - places[0, joint] if index in limbs else np.zeros(3)
        return text + ("".join(children) or f"End Site\n{{\nOFFSET {table([tip], ' ')}}}\n") + "}\n"

    def channels(pose, index=0, above=None):
        joint = RIG[index][2]
        ends = [joint + 1] if index in limbs else {0: [2, 12, 16], 1: [4, 8, 3], 2: [2]}[index]
        turn = Rotation.align_vectors(pose[ends] - pose[joint], places[0, ends] - places[0, joint])[
            0
        ]
        local = (above.inv() * turn if index else turn).as_euler("ZXY", degrees=True).tolist()
        below = (channels(pose, child, turn) for child, row in enumerate(RIG) if row[1] == index)
        return [*local, *(angle for angles in below for angle in angles)]

    motion = table(([*pose[0].round(4), *np.round(channels(pose), 4)] for pose in places), " ")
    return f"HIERARCHY\n{block(0)}MOTION\nFrames: {len(frames)}\nFrame Time: 0.0333333\n{motion}"


ABBREVIATIONS = "HIPC SPN SHOC HEAD SHOL ELBL WRIL HANL SHOR ELBR WRIR HANR HIPL KNEL ANKL FOOL"
ABBREVIATIONS = [*ABBREVIATIONS.split(), "HIPR", "KNER", "ANKR", "FOOR"]
V1_NAMES = [name.upper() for name in KINECT_V1.joints]
TABLES = {
    "names and seconds": lambda f: named(f, lambda i: round(i / 30, 4)),
    "v1 names and ticks": lambda f: named(f, ticks, layout=KINECT_V1, names=V1_NAMES),
    "21 joints and ISO dates": lambda f: named(
        f, lambda i: (START + timedelta(seconds=i / 30)).isoformat() + "Z", names=SDK_NAMES[:21]
    ),
    "numbered joints and durations": lambda f: named(
        f,
        lambda i: f"0 days 00:00:{40 + i / 30:06.3f}",
        "t",
        "joint{}Position{}",
        names=range(1, 26),
    ),
    "unix times": lambda f: named(f, lambda i: round(1.7e9 + i / 30, 4), "stamp", "{}{}"),
    "grouped by axis": by_axis_in_another_order,
    "other columns between": with_other_columns,
    "two header lines": two_header_lines,
    "tuple cells": tuple_cells,
    "azure": azure_table,
    "KinectXEFTools": xef_tools,
    "bare": bare,
    "abbreviated": lambda f: re.sub(
        r"\[([XYZ])]",
        lambda match: f"[{'XYZ'.index(match[1])}]",
        named(f, lambda i: round(i / 30, 4), "t", "{}.crd[{}]", KINECT_V1, ABBREVIATIONS),
    ),
    "a clock by any name": lambda f: named(f, lambda i: ticks(i) // 10, "Zeit"),
    "an unnamed last column": lambda f: with_unnamed_column(f, first=False),
    "an unnamed first column": lambda f: with_unnamed_column(f, first=True),
    "cells of x y z": lambda f: spaced_cells(f, SDK_NAMES),
    "bare cells of x y z": spaced_cells,
    "long": long_table,
    "long and bare": lambda f: long_table(f, header=()),
    "long and numbered": lambda f: long_table(f, range(25), ("t", "joint_id", "x", "y", "z")),
    "long, numbered and bare": lambda f: long_table(f, range(25), header=()),
    "long, with one name in capitals": lambda f: long_table(f).replace("SpineBase", "SPINEBASE", 1),
    "TRC": trc,
    "seconds and nanoseconds": lambda f: named(f, ros_time, "sec,nsec"),
    "a spreadsheet's days": lambda f: named(f, lambda i: f"{45365.5 + i / 30 / 86400:.10f}"),
    "bare v1 after a counter": lambda f: bare(f, lambda i: [i], " ", KINECT_V1),
    "bare openni in millimetres": lambda f: bare(f, layout=OPENNI, scale=1000),
    "ticks and states": lambda f: bare(f, lambda i: [ticks(i)], after=[2]).replace("\n", ",\n"),
    "label, then states first": lambda f: bare(f, lambda i: ["wave"], before=[2]),
    "with quaternions": lambda f: bare(f, separator=" ", after=QUATERNION),
    "PKU-MMD": lambda f: bare(f, separator=" ").replace("\n", " 0" * 75 + "\n"),
}
FORMS = TABLES | {
    "node-kinect2": node_kinect2,
    "kinectron": kinectron,
    "kinectron for Azure": kinectron_azure,
    "C# JSON Lines": csharp,
    "NTU": ntu,
    "Unity K2": unity,
    "Unity K2 for Azure": unity_azure,
    "offline_processor": offline_processor,
    "joints keyed by index": keyed,
    "joints keyed by name": lambda f: keyed(f, SDK_NAMES),
    "frames in a list in a list": lambda f: (
        f"[{json.dumps(json.loads(node_kinect2(f))['bodyFrame'])}]"
    ),
    "lists of joints": lambda f: json.dumps(poses(f).tolist()),
}
# A rig is rigid and has no place of its own, so it gives nearly the same joints, and not the same.
ALL_FORMS = FORMS | {"BVH": bvh}
