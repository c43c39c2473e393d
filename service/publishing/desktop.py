"""Press keys and move the mouse on this machine's own desktop."""

import logging
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from importlib.util import find_spec
from string import ascii_lowercase, digits
from typing import Any

from kinesic.models.messages import Action, ActionEnd, Pointer, Select
from kinesic.sensors.errors import KinesicError, how_to_install
from kinesic.service.messages import Hello, StreamMessage
from kinesic.service.publishing.output import Output
from kinesic.service.settings import Binding

# Games poll the keyboard once a frame, and would miss a shorter tap.
_KEY_TAP_S = 0.04
_MOST_QUEUED_PRESSES_AND_MOVES = 16
_KEY_ALIASES = {"escape": "esc", "return": "enter", "pageup": "page_up", "pagedown": "page_down"}
_WINDOWS_KEY_CODES = {x: ord(x.upper()) for x in ascii_lowercase + digits} | {"+": 0x6B}

logger = logging.getLogger(__name__)


class _DesktopOutput(Output):
    """An output that runs its steps in order on a thread, so recognition never waits for them."""

    controls_machine = True

    def __init__(self, name: str, option: str) -> None:
        super().__init__(name)
        self._pynput = _import_pynput(option)
        self._worker = ThreadPoolExecutor(1)
        self._steps_submitted = self._steps_done = 0

    def _admit(self) -> bool:
        """Return whether there is room for another message, and count it as dropped if not."""
        has_room = self._steps_submitted - self._steps_done < _MOST_QUEUED_PRESSES_AND_MOVES
        if not has_room:
            self.dropped += 1
        return has_room

    def _submit(self, step: Callable[..., None], *arguments: object) -> None:
        """Queue a call for the worker thread. An error in it is only logged."""

        def do() -> None:
            try:
                step(*arguments)
            except Exception as error:  # Each system's library has errors of its own.
                self.warn(error)
            self._steps_done += 1

        self._steps_submitted += 1
        self._worker.submit(do)

    def close(self) -> None:
        self._worker.shutdown()


class KeyOutput(_DesktopOutput):
    """Presses keys for actions: a counted action taps them, and a sustained one holds them.

    Every action ends, even if its person is lost or the service stops, so no key stays down.
    """

    def __init__(self, bindings: Sequence[Binding], kinds: Callable[[], Mapping[str, str]]) -> None:
        super().__init__("keys", "--key")
        # pynput would send a letter as capital text while shift is down, and so miss its key.
        controller = self._pynput.keyboard.Controller
        self._keyboard = type("Keyboard", (controller,), {"shift_pressed": False})()
        self._kinds = kinds
        self._keys = {label: [*map(self._key, text.split("+"))] for label, text in bindings}
        self._held: dict[str, list[Any]] = {}
        # How many actions hold each key, since two players or two labels may share one.
        self._holders: Counter[Any] = Counter()

    def send(self, message: Hello | StreamMessage) -> None:
        match message:
            case Action() if message.label in self._keys and self._admit():
                keys = self._keys[message.label]
                for key in keys:
                    self._submit(self._press, key)
                if self._kinds().get(message.label) == "sustained":
                    self._held[message.id] = keys
                else:
                    self._submit(time.sleep, _KEY_TAP_S)
                    self._release_all(keys)
            case ActionEnd() if message.id in self._held:
                self._release_all(self._held.pop(message.id))

    def _release_all(self, keys: Sequence[Any]) -> None:
        # Each key is a step of its own, so that one which fails leaves no other key held.
        for key in reversed(keys):
            self._submit(self._release, key)

    def _press(self, key: Any) -> None:
        self._holders[key] += 1
        if self._holders[key] == 1:
            self._keyboard.press(key)

    def _release(self, key: Any) -> None:
        self._holders[key] -= 1
        if not self._holders[key]:
            self._keyboard.release(key)

    def _key(self, text: str) -> Any:
        """Translate a key's name into pynput's key."""
        keyboard, name = self._pynput.keyboard, text.strip().lower()
        if key := keyboard.Key.__members__.get(_KEY_ALIASES.get(name, name)):
            return key
        if name == "plus":
            name = "+"
        if len(name) != 1:
            known = ", ".join(keyboard.Key.__members__)
            raise KinesicError(f"--key: no key is called {text!r}. Use a character, plus, {known}")
        # On X11 pynput sends a character as a synthetic event, which many programs ignore.
        if sys.platform == "linux" and name.isascii() and name.isalnum():
            return keyboard.KeyCode.from_vk(ord(name))
        # On Windows it sends one as text, if the keyboard's layout has no plain key for it.
        if sys.platform == "win32" and name in _WINDOWS_KEY_CODES:
            return keyboard.KeyCode.from_vk(_WINDOWS_KEY_CODES[name])
        return keyboard.KeyCode.from_char(name)


class MouseOutput(_DesktopOutput):
    """Moves the cursor with a player's pointer, and clicks on `select`.

    The first hand that points keeps the cursor until it drops. Other players are ignored meanwhile.
    """

    def __init__(self) -> None:
        super().__init__("mouse", "--mouse")
        self._mouse = self._pynput.mouse.Controller()
        with import_module("mss").MSS() as screens:  # Only to learn the screen's size.
            self._screen = screens.primary_monitor
        self._owner: tuple[str, str] | None = None

    def wants(self, kind: str, stream: str) -> bool:
        return kind in ("pointer", "select")

    def send(self, message: Hello | StreamMessage) -> None:
        if not isinstance(message, Pointer | Select):
            return
        person = message.stream, message.body
        if self._owner not in (None, person):
            return
        self._owner = person if message.hand else None
        if message.hand and self._admit():
            self._submit(self._move, message.x, message.y)
            if isinstance(message, Select):
                self._submit(self._mouse.click, self._pynput.mouse.Button.left)

    def _move(self, x: float, y: float) -> None:
        screen = self._screen
        left, top = x * (screen["width"] - 1), y * (screen["height"] - 1)
        self._mouse.position = screen["left"] + round(left), screen["top"] + round(top)


def _import_pynput(option: str) -> Any:
    """Import pynput, or raise an error that says what `option` needs on this system."""
    if not (find_spec("pynput") and find_spec("mss")):
        raise KinesicError(f"{option} needs the extra `control`. {how_to_install('control')}")
    try:
        library = import_module("pynput")
    except ImportError:
        raise KinesicError(f"{option} needs a desktop, and no X11 display answers") from None
    if os.environ.get("WAYLAND_DISPLAY"):
        logger.warning("On Wayland, %s reaches only programs that run through XWayland.", option)
    if sys.platform == "darwin" and not import_module("HIServices").AXIsProcessTrusted():
        raise KinesicError(
            f"{option} needs your terminal to be allowed under System Settings, Privacy & "
            "Security, Accessibility"
        )
    return library
