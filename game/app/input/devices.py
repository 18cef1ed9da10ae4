"""The state of keys, gamepads and on-screen buttons, kept from events so that no tap is missed."""

from collections.abc import Iterable, Mapping

import pygame

from game.app.input import gamepad, keyboard
from game.app.input.actions import Action, Bindings, Source

# An analogue control counts as pressed above the first level, until it falls below the second.
_PRESSED, _RELEASED = 0.5, 0.3
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.07  # s


class Devices:
    def __init__(self, remapped: Mapping[str, int], added: Iterable[Action] = ()) -> None:
        self.bindings = Bindings(remapped, added)
        self.on_gamepad = False
        self.on_mouse = False
        self._layout = keyboard.read_layout()
        self._levels: dict[Source, float] = {}
        self._taps: dict[Source, float] = {}
        self._down: list[Source] = []
        self._until_repeat = 0.0
        self._labels: dict[str, str] = {}

    def remap(self, remapped: Mapping[str, int]) -> None:
        self.bindings = Bindings(remapped, self.bindings.known.values())
        self._labels = {}

    def feed(self, event: pygame.Event) -> list[Source]:
        """Take note of an event, and return what it newly pressed."""
        moved: dict[Source, float] = {}
        if event.type == pygame.KEYMAPCHANGED:
            self._layout, self._labels = keyboard.read_layout(), {}
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.on_mouse = True
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            moved[event.scancode] = float(event.type == pygame.KEYDOWN)
        else:
            moved.update(gamepad.levels(event).items())
        return [source for source, level in moved.items() if self._move(source, level)]

    def _move(self, source: Source, level: float) -> bool:
        self._levels[source] = level
        if source in self._down:
            if level < _RELEASED:
                self._down.remove(source)
            return False
        if level < _PRESSED:
            return False
        self._down.append(source)
        self._taps[source] = level
        self._until_repeat, self.on_mouse = _REPEAT_DELAY, False
        self._levels.pop("fine", None)  # With its button hidden, it could not be turned off.
        if self.on_gamepad != isinstance(source, str):
            self.on_gamepad, self._labels = isinstance(source, str), {}
        return True

    def hold(self, action: str, down: bool) -> None:
        """An on-screen button holds an action, or lets it go."""
        self._levels[action] = float(down)
        if down:
            self._taps[action] = 1.0

    def repeated(self, dt: float) -> Source | None:
        """The control pressed last, each time it has been held long enough to repeat."""
        self._until_repeat -= dt
        if not self._down or self._until_repeat > 0:
            return None
        self._until_repeat = _REPEAT_INTERVAL
        return self._down[-1]

    def held(self, action: str) -> float:
        """How far the action is held at this moment, from 0 to 1."""
        return max(self._levels.get(source, 0.0) for source in self.bindings.sources(action))

    def level(self, action: str) -> float:
        """As `held`, but a press that began and ended since `forget_taps` counts too."""
        taps = (self._taps.get(source, 0.0) for source in self.bindings.sources(action))
        return self.held(action) or max(taps)

    def forget_taps(self) -> None:
        self._taps.clear()

    def release_all(self) -> None:
        self._levels.clear()
        self._down.clear()
        self._taps.clear()

    @property
    def labels(self) -> Mapping[str, str]:
        """For each action, what is printed on its control, on the device used last."""
        if not self._labels:
            self._labels = {
                name: action.pad if self.on_gamepad and action.pad else self.key_label(name)
                for name, action in self.bindings.known.items()
            }
        return self._labels

    def key_label(self, action: str) -> str:
        return keyboard.key_label(self.bindings.keys[action][0], self._layout)
