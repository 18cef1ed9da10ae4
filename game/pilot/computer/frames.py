"""Frames to draw a path in, other than each leg at its own primary."""

from dataclasses import dataclass

import numpy as np

from game.orbit.vectors import Array
from game.pilot.computer.targets import outlying_target
from game.pilot.outlook import meeting_of
from game.sim.components import Centre
from game.sim.physics.rails import Rails
from game.sim.readout import Readout


@dataclass(frozen=True, slots=True)
class PathFrame:
    """The frame in which `body` stands still.

    A `rotating` one holds what the body circles still as well: it turns with the line between
    the two, and stretches with it.
    """

    body: Centre
    rotating: bool = False

    def carry(
        self, rails: Rails, primary: Centre | None, positions: Array, times: Array, now: float
    ) -> Array:
        """Positions relative to `primary` at `times`, as they lie from the body at `now`."""
        offsets: Array = positions + rails.track(primary, times, self.body)[:, :3]
        if not self.rotating:
            return offsets
        states = rails.track(self.body, np.append(times, now), rails.parent(self.body))
        out = states[:, :3]
        pole = np.cross(out, states[:, 3:])
        pole /= np.linalg.norm(pole, axis=1, keepdims=True)
        size = np.linalg.norm(out, axis=1, keepdims=True)
        axes = np.stack([out, np.cross(pole, out), pole * size], axis=1)
        shares = np.einsum("nij,nj->ni", axes[:-1], offsets) / np.square(size[:-1])
        carried: Array = shares @ axes[-1]
        return carried


def default_frame(readout: Readout) -> PathFrame | None:
    """A path to a point just outside a planet's sphere can only be judged from that planet."""
    if (body := outlying_target(readout)) is None or meeting_of(readout):
        return None
    planet = readout.path.rails.parent(body)
    return None if planet is None else PathFrame(planet)


def frames_for(readout: Readout, target: Centre | None) -> list[PathFrame]:
    """Those of the target. With none, of the heaviest satellite here, or else of the primary."""
    rails = readout.path.rails
    if target is None:
        around = [centre for centre in rails.centres if rails.parent(centre) == readout.primary]
        target = max(around, key=rails.mu, default=readout.primary)
    if target is None or rails.orbit(target) is None:
        return []
    return [PathFrame(target), PathFrame(target, rotating=True)]
