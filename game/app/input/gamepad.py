"""Gamepads, which may come and go at any time, read as named controls from 0 to 1."""

import contextlib

import pygame
from pygame._sdl2 import controller

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "A",
    pygame.CONTROLLER_BUTTON_B: "B",
    pygame.CONTROLLER_BUTTON_X: "X",
    pygame.CONTROLLER_BUTTON_Y: "Y",
    pygame.CONTROLLER_BUTTON_BACK: "Back",
    pygame.CONTROLLER_BUTTON_START: "Start",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "LB",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "RB",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "L3",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "R3",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "↑",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "↓",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "←",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "→",
}
_TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: "LT", pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "RT"}
_STICKS = {
    pygame.CONTROLLER_AXIS_LEFTX: ("L←", "L→"),
    pygame.CONTROLLER_AXIS_LEFTY: ("L↑", "L↓"),
    pygame.CONTROLLER_AXIS_RIGHTX: ("R←", "R→"),
    pygame.CONTROLLER_AXIS_RIGHTY: ("R↑", "R↓"),
}
_FULL_TRAVEL = 32767
# A worn stick rests off centre, and must not burn fuel there.
_STICK_SLACK = 0.25
_TRIGGER_SLACK = 0.06


def levels(event: pygame.Event) -> dict[str, float]:
    """The controls that a gamepad event moves, each with its new level."""
    if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
        down = event.type == pygame.CONTROLLERBUTTONDOWN
        return {_BUTTONS[event.button]: float(down)} if event.button in _BUTTONS else {}
    if event.type == pygame.CONTROLLERAXISMOTION and event.axis in _TRIGGERS:
        return {_TRIGGERS[event.axis]: _past(_TRIGGER_SLACK, event.value)}
    if event.type == pygame.CONTROLLERAXISMOTION and event.axis in _STICKS:
        low, high = _STICKS[event.axis]
        return {low: _past(_STICK_SLACK, -event.value), high: _past(_STICK_SLACK, event.value)}
    return {}


def _past(slack: float, travel: int) -> float:
    return min(1.0, max(0.0, (travel / _FULL_TRAVEL - slack) / (1 - slack)))


class Gamepads:
    """Keeps every attached pad open, since SDL sends events only for those."""

    def __init__(self) -> None:
        self._open: list[controller.Controller] = []
        with contextlib.suppress(pygame.error):
            controller.init()

    def attach(self, index: int) -> bool:
        try:
            self._open.append(controller.Controller(index))
        except (pygame.error, IndexError):  # It was pulled out again before we got here.
            return False
        return True

    def drop_detached(self) -> None:
        self._open = [pad for pad in self._open if pad.attached()]
