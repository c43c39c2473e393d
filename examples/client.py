"""Print each action with kinesic's typed client, which reconnects and resumes by itself.

Usage: python client.py [ws://127.0.0.1:8765]
"""

import sys

from kinesic.models.messages import Action
from kinesic.service.client import subscribe

for message in subscribe(*sys.argv[1:2], types=["action"]):
    if isinstance(message, Action):
        print(f"player {message.player}: {message.label} ({message.confidence:.0%})")
