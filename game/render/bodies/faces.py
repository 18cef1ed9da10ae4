"""The cache of painted faces. Large ones are painted by a thread, so that no frame waits."""

import math
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor

from game.render.bodies import pictures
from game.render.draw.pixels import Pixels
from game.sim.components import Look

_SMALLEST = 16  # pixels across; this one is quick enough to paint within a frame
_SPECK = 32  # Up to this, a face is quicker painted again than noted as in use.
_LARGEST = 2048
_BUDGET = 22 << 20  # bytes: the largest face, one of the next, and small ones

_faces: OrderedDict[tuple[Look, int], Pixels] = OrderedDict()
_painting: dict[tuple[Look, int], Future[Pixels]] = {}
_painter = ThreadPoolExecutor(1, thread_name_prefix="faces")


def face(look: Look, diameter: float, wait: bool) -> Pixels:
    """The face to draw at `diameter` pixels or, unless told to wait, the nearest one ready."""
    # The largest face is dear to paint and to draw, so the one below is stretched further.
    needed = min(0.85 * diameter, max(0.55 * diameter, _LARGEST / 2), _LARGEST)
    wanted = 1 << math.ceil(math.log2(max(needed, _SMALLEST)))
    if wanted <= _SPECK and (speck := _faces.get((look, wanted))) is not None:
        return speck
    for key in [key for key, job in _painting.items() if job.done()]:
        _keep(key, _painting.pop(key).result())
    if (look, wanted) not in _faces and (wait or wanted == _SMALLEST):
        _keep((look, wanted), pictures.paint(look, wanted))
    size = wanted
    while (look, size) not in _faces:
        size //= 2
        if size == _SMALLEST and (look, size) not in _faces:
            _keep((look, size), pictures.paint(look, size))
    # One job a body, a few sizes up at a time: it sharpens at once, and a zoom leaves no backlog.
    _faces.move_to_end((look, size))
    ready = _faces[look, size]
    if size < wanted and all(look != other for other, _ in _painting):
        better = min(wanted, max(2 * size, 256))
        _make_room(4 * better * better)
        _painting[look, better] = _painter.submit(pictures.paint, look, better)
    return ready


def _keep(key: tuple[Look, int], painted: Pixels) -> None:
    _faces[key] = painted
    if len(painted) > _SMALLEST or len(_faces) % 256 == 0:
        _make_room(0)


def _make_room(wanted: int) -> None:
    """Forget the faces drawn longest ago, until there are so many bytes to spare."""
    excess = sum(kept.nbytes for kept in _faces.values()) + wanted - _BUDGET
    while excess > 0:
        excess -= _faces.popitem(last=False)[1].nbytes
