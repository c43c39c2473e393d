"""One motion, written as each kind of program would write it."""

import json
from datetime import datetime, timedelta

import numpy as np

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
        [f"{i / 30:.3f}|kb", ticks(i), 6, 25, 0, 0, 1, ID, *flat(pose[:24], [2]), 0, 0, 0, 0]
        for i, pose in enumerate(poses(frames))
    )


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
}
