"""A game: strike each pose that is called, as quickly as you can.

Start `kinesic serve --source webcam --poses`, and then: python simon_says.py [ws://127.0.0.1:8765]
"""

import random
import sys
import time

from kinesic.service.client import subscribe

CALLS = {
    "t_pose": "Stretch your arms out!",
    "hands_up": "Hands up!",
    "lean_left": "Lean to your left!",
    "lean_right": "Lean to your right!",
}

to_do = random.sample(list(CALLS), len(CALLS))
started = time.monotonic()
print(CALLS[to_do[0]])

for message in subscribe(*sys.argv[1:2], types=["action"], resume=False):
    if message.type == "hello" and "t_pose" not in message.labels:
        sys.exit("The service must run with --poses.")
    if message.type == "action" and message.label == to_do[0]:
        to_do.pop(0)
        if not to_do:
            break
        print(f"Player {message.player} has it. {CALLS[to_do[0]]}")

print(f"All done in {time.monotonic() - started:.1f} seconds.")
