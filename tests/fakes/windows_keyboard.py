"""Press keys through pynput's own Windows back end, and print what a stand-in user32 is sent.

Usage: python -m tests.fakes.windows_keyboard LAYOUT STEP...
A step is `+KEYS` to start an action that holds those keys, or `-KEYS` to end it.
"""

import asyncio
import ctypes
import os
import sys
from unittest.mock import MagicMock

from kinesic.models.messages import Action
from kinesic.service.publishing.desktop import KeyOutput
from kinesic.service.settings import Binding

KEY_UP, TEXT, SHIFTED = 2, 4, 0x100
layout, *steps = sys.argv[1:]


def key_of(character):
    if character == "+":
        return SHIFTED | 0xBB
    if layout == "russian" or not character.isascii():
        return -1
    return ord(character.upper()) | SHIFTED * character.isupper()


def send_input(_, pointer, __):
    key = pointer._obj.value.ki
    name = "text" if key.dwFlags & TEXT else f"{key.wVk:02X}"
    print(("-" if key.dwFlags & KEY_UP else "+") + name)


async def main():
    names = {step[1:] for step in steps}
    sys.platform = "win32"
    output = KeyOutput([Binding(x, x) for x in names], lambda: dict.fromkeys(names, "sustained"))
    for step in steps:
        fields = {"stream": "", "body": "", "player": 1, "t": 0, "start": 0, "confidence": 1}
        action = Action(**fields, id=step[1:], label=step[1:], side=None, peak_t=0)
        output.send(action if step[0] == "+" else action.ended(0, 0, 0, 0))
    running = asyncio.create_task(output.run())
    await asyncio.sleep(0)
    running.cancel()
    await asyncio.wait([running])


ctypes.windll, ctypes.WINFUNCTYPE = MagicMock(), ctypes.CFUNCTYPE
ctypes.windll.user32.VkKeyScanW.side_effect = key_of
ctypes.windll.user32.MapVirtualKeyW.return_value = 1
ctypes.windll.user32.SendInput.side_effect = send_input
os.environ["PYNPUT_BACKEND"] = "win32"
asyncio.run(main())
