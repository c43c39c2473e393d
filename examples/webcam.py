"""Make a webcam a sensor. Needs `pip install mediapipe==0.10.14 websockets`.

Usage: python webcam.py [ws://127.0.0.1:8765] [CAMERA OR VIDEO FILE]
"""

import json
import sys
import time

import cv2
import mediapipe
from websockets.sync.client import connect

service = sys.argv[1] if len(sys.argv) > 1 else "ws://127.0.0.1:8765"
camera = cv2.VideoCapture(sys.argv[2] if len(sys.argv) > 2 else 0)
header = {"type": "header", "format": "kinesic-recording", "version": 1, "layout": "mediapipe"}

with (
    connect(f"{service}/v1/streams/webcam/frames") as socket,
    mediapipe.solutions.pose.Pose() as pose,
):
    socket.send(json.dumps(header | {"live": True}))
    while (picture := camera.read()[1]) is not None:
        bodies = []
        if found := pose.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)).pose_world_landmarks:
            joints = [[point.x, point.y, point.z] for point in found.landmark]
            tracking = [2 if point.visibility > 0.5 else 1 for point in found.landmark]
            bodies.append({"id": "1", "joints": joints, "tracking": tracking})
        socket.send(json.dumps({"type": "frame", "t": time.monotonic(), "bodies": bodies}))
