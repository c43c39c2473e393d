"""Print each action. Needs only `pip install websockets`.

Usage: python subscribe.py [ws://127.0.0.1:8765]
"""

import json
import sys

from websockets.sync.client import connect

service = sys.argv[1] if len(sys.argv) > 1 else "ws://127.0.0.1:8765"

with connect(f"{service}/v1/events?types=action") as socket:
    for text in socket:
        message = json.loads(text)
        if message["type"] == "action":
            print(f"player {message['player']}: {message['label']} ({message['confidence']:.0%})")
