"""What can be dragged on the map, and the edits that a drag comes to."""

import dataclasses
import math
from dataclasses import dataclass

import numpy as np

from game.app.editor import rewriting
from game.app.editor.chart import Chart, Circle, Track
from game.app.editor.draft import Edit
from game.app.editor.parts import Part
from game.orbit import Elements
from game.orbit.elements import plane_axes
from game.orbit.vectors import Array
from game.sim.components import Centre

_STEEPEST = 5e3  # The greatest ratio of the apsides that a drag gives.
_FLAT = np.eye(3)[:2]


@dataclass(frozen=True, slots=True)
class Handle:
    """It stands `distance` from `centre`, at `angle` in the plane of the two `axes`."""

    part: Part
    name: str
    shape: Track | Circle
    axes: Array
    distance: float
    angle: float

    @property
    def centre(self) -> Centre:
        return self.shape.centre

    @property
    def label(self) -> str:
        """An apsis that is dragged past the other becomes the other."""
        if isinstance(self.shape, Track) and self.name in ("Pe", "Ap"):
            orbit = self.shape.orbit
            if self.distance > orbit.apoapsis or self.distance < orbit.periapsis:
                return "Ap" if self.distance > orbit.apoapsis else "Pe"
        return self.name

    @property
    def offset(self) -> Array:
        offset: Array = np.array([math.cos(self.angle), math.sin(self.angle)]) @ self.axes
        return offset * self.distance

    def moved(self, x: float, y: float) -> "Handle":
        """Dragged toward a point of its plane: along its orbit, or else along its own radius."""
        if isinstance(self.shape, Track) and self.name == "Phase":
            orbit = dataclasses.replace(self.shape.orbit, true_anomaly=math.atan2(y, x))
            return dataclasses.replace(self, distance=_radius(orbit), angle=orbit.true_anomaly)
        along = x * math.cos(self.angle) + y * math.sin(self.angle)
        least, most = self.distance / 100, math.inf
        if isinstance(self.shape, Track) and self.name != "Size":
            orbit = self.shape.orbit
            other = orbit.apoapsis if self.name == "Pe" else orbit.periapsis
            least, most = other / _STEEPEST, other * _STEEPEST
        return dataclasses.replace(self, distance=min(max(along, least), most))

    def orbit(self, track: Track) -> Elements:
        """The orbit that has the handle where it now is."""
        if self.name == "Phase":
            return dataclasses.replace(track.orbit, true_anomaly=self.angle)
        near = track.orbit.periapsis if self.name == "Ap" else self.distance
        far = track.orbit.apoapsis if self.name == "Pe" else self.distance
        return rewriting.with_apsides(track.orbit, near, far)

    def edits(self, chart: Chart) -> list[Edit]:
        """What writes the handle's present place into its part."""
        part, shape, si = self.part, self.shape, chart.level.si
        if isinstance(shape, Circle):
            length = self.distance - shape.floor
            return [
                part.edit(
                    (shape.key,), rewriting.rewritten(part.value[shape.key], length, "length", si)
                )
            ]
        keys, new = part.value["orbit"], self.orbit(shape)
        if self.name == "Phase":
            changes = rewriting.rephased(keys, shape.orbit, new, shape.mu, si)
        else:
            surface = chart.rails.radius(shape.centre)
            changes = rewriting.reshaped(keys, shape.orbit, new, shape.mu, surface, si)
        return [part.edit(("orbit", key), value) for key, value in changes.items()]


def handles_of(part: Part, chart: Chart) -> list[Handle]:
    """A circle has a handle for its size, and one that draws it out into an ellipse."""
    if not part.editable:
        return []
    handles = [
        Handle(part, circle.key.capitalize(), circle, _FLAT, circle.radius, 0.5 + 0.7 * number)
        for number, circle in enumerate(chart.circles(part))
    ]
    if (track := chart.track(part)) is None or not track.shapeable:
        return handles
    orbit, axes = track.orbit, np.array(plane_axes(track.orbit))
    if track.free:
        handles.append(Handle(part, "Phase", track, axes, _radius(orbit), orbit.true_anomaly))
    if orbit.eccentricity:
        handles.append(Handle(part, "Pe", track, axes, orbit.periapsis, 0.0))
    else:
        handles.append(Handle(part, "Size", track, axes, orbit.periapsis, math.pi / 2))
    return [*handles, Handle(part, "Ap", track, axes, orbit.apoapsis, math.pi)]


def _radius(orbit: Elements) -> float:
    e = orbit.eccentricity
    return orbit.periapsis * (1 + e) / (1 + e * math.cos(orbit.true_anomaly))
