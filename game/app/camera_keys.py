"""Moves a camera while its keys are held."""

from game.app.input.devices import Devices
from game.render.camera import Camera

PAN_SPEED = 700  # design units a second
_ZOOM_SPEED = 9  # wheel notches a second


def zoom_by_keys(camera: Camera, devices: Devices, dt: float) -> None:
    if way := devices.held("zoom_in") - devices.held("zoom_out"):
        camera.zoom(way * _ZOOM_SPEED * dt)
