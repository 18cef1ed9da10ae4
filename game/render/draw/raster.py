"""The kernels behind `Canvas`: anti-aliased lines, polygons, glows and shells."""

import math

import numpy as np

from game.jit import kernel, portable
from game.orbit.vectors import Array, load, store
from game.render.draw import clip
from game.render.draw.pixels import F, Pixels, U, lane, lit, mixed, unit, weighed
from game.render.draw.tiles import Tiles, mark, mark_pixel

THIN = 1.5  # pixels
_NEAR_SCREEN = 1e4  # pixels; a thin line within this is quicker drawn than clipped
_HALO_WIDTHS = 3.0  # how far a line's halo reaches from its middle
_DASH = F(0.28)  # half a dash, over the dash and its gap
_BLOCK = 8  # pixels of a row that are painted at once, with no branch


@portable
def _direction(points: Array, index: int, x: float, y: float) -> tuple[float, float, float]:
    """The unit direction and length of a segment; (x, y, 0) where there is no such segment."""
    if 0 <= index < len(points) - 1:
        dx = points[index + 1, 0] - points[index, 0]
        dy = points[index + 1, 1] - points[index, 1]
        length = math.sqrt(dx * dx + dy * dy)
        if 1e-9 < length < math.inf:
            return dx / length, dy / length, length
    return x, y, 0.0


@kernel
def place(shape: Array, x: float, y: float, cos: float, sin: float) -> Array:
    """(n, 2) points turned, and scaled by the length of (`cos`, `sin`), then moved to (x, y)."""
    points = np.empty((len(shape), 2))
    for index in range(len(shape)):
        u, v = shape[index, 0], shape[index, 1]
        points[index, 0], points[index, 1] = x + u * cos - v * sin, y + u * sin + v * cos
    return points


@kernel
def stroke(
    pixels: Pixels,
    tiles: Tiles,
    points: Array,
    fade: Array,
    opacity: float,
    colour: int,
    width: float,
    halo: float,
    dash: float,
) -> None:
    """A polyline. Segments meet on the bisector of their angle, so no pixel is painted twice.

    `fade` scales the opacity at each point. Its last value holds for any points beyond it.
    """
    rows, columns = pixels.shape
    if columns < _BLOCK:
        return
    per_dash, solid = (F(1 / dash), F(0.5)) if dash > 0.0 else (F(0), F(1))
    edge = width / 2 + 0.5
    reach = _HALO_WIDTHS * width if halo > 0.0 else edge
    travelled, count = 0.0, len(points) - 1
    closed = (
        count > 2 and abs(points[0, 0] - points[-1, 0]) + abs(points[0, 1] - points[-1, 1]) < 1e-3
    )
    for index in range(count):
        ux, uy, length = _direction(points, index, 0.0, 0.0)
        if length == 0.0:
            continue
        x, y = points[index, 0], points[index, 1]
        phase = travelled
        travelled += length
        first, last = clip.segment(x, y, ux, uy, columns, rows, 2 * reach)
        first, last = max(first, 0.0), min(last, length)
        if not first < last:
            continue
        before, after = index - 1, index + 1
        if closed:
            before, after = before % count, after % count
        before_x, before_y, _ = _direction(points, before, ux, uy)
        after_x, after_y, _ = _direction(points, after, ux, uy)
        start_slant = (ux * before_y - uy * before_x) / max(1 + ux * before_x + uy * before_y, 0.5)
        end_slant = (ux * after_y - uy * after_x) / max(1 + ux * after_x + uy * after_y, 0.5)
        strength = opacity * fade[min(index, len(fade) - 1)]
        slope = (opacity * fade[min(index + 1, len(fade) - 1)] - strength) / length
        strength += slope * first
        x, y, length = x + ux * first, y + uy * first, last - first
        phase += first
        overhang = reach * max(abs(start_slant), abs(end_slant))
        slack_x, slack_y = (
            reach * abs(uy) + overhang * abs(ux),
            reach * abs(ux) + overhang * abs(uy),
        )
        left, right = min(x, x + ux * length) - slack_x, max(x, x + ux * length) + slack_x
        top, bottom = clip.span(
            min(y, y + uy * length) - slack_y, max(y, y + uy * length) + slack_y, rows
        )
        run = 1 / math.copysign(max(abs(uy), 1e-12), uy)
        phase = phase % dash if dash > 0.0 else 0.0
        for row in range(top, bottom):
            dy = row + 0.5 - y
            middle, half = x + dy * ux * run, reach * abs(run)
            begin, end = clip.span(max(middle - half, left), min(middle + half, right), columns)
            mark(tiles, row, begin, end)
            for wanted in range(begin, end, _BLOCK):
                at = min(wanted, columns - _BLOCK)
                line, dx = pixels[row, at : at + _BLOCK], at + 0.5 - x
                along0, across0 = F(dx * ux + dy * uy), F(dy * ux - dx * uy)
                for i in range(_BLOCK):
                    along, across = along0 + lane(i) * F(ux), across0 - lane(i) * F(uy)
                    cover = unit(F(edge) - abs(across))
                    falloff = unit(F(1) - abs(across) * F(1 / reach))
                    cover += (F(1) - cover) * F(halo) * falloff * falloff
                    laps = (F(phase) + along) * per_dash
                    cover *= unit((_DASH - abs(laps - np.floor(laps) - F(0.5))) * F(dash) + solid)
                    ours = (along + across * F(start_slant) >= F(0)) & (lane(i) >= F(wanted - at))
                    ours &= along + across * F(end_slant) < F(length)
                    share = unit(cover * (F(strength) + F(slope) * along)) if ours else F(0)
                    line[i] = mixed(line[i], U(colour), share)


@kernel
def thin_curve(
    pixels: Pixels,
    tiles: Tiles,
    points: Array,
    fade: Array,
    opacity: float,
    colour: int,
    width: float,
) -> None:
    """As `stroke`, but quicker, for a plain line of one to `THIN` pixels with no corners.

    It steps along whichever axis a segment runs further, and paints three pixels across it.
    """
    rows, columns = pixels.shape
    flat = pixels.reshape(rows * columns)
    for index in range(len(points) - 1):
        x, y = points[index, 0], points[index, 1]
        dx, dy, first, last = points[index + 1, 0] - x, points[index + 1, 1] - y, 0.0, 1.0
        if not max(abs(x), abs(y)) + abs(dx) + abs(dy) < _NEAR_SCREEN:
            first, last = clip.segment(x, y, dx, dy, columns, rows, 0.0)
            first, last = max(first, 0.0), min(last, 1.0)
        steep = abs(dy) > abs(dx)
        a, b, da, db = (y, x, dy, dx) if steep else (x, y, dx, dy)  # along, and across
        steps, room, pace, stride = (
            (rows, columns, columns, 1) if steep else (columns, rows, 1, columns)
        )
        ends = a + da * first, a + da * last
        begin, end = clip.span(min(ends[0], ends[1]), max(ends[0], ends[1]), steps)
        if not (first < last and begin < end and 1e-9 < abs(da) < math.inf):
            continue
        per_step, change = 1 / da, opacity * (fade[index + 1] - fade[index])
        done, slope = (begin + 0.5 - a) * per_step, db * per_step
        thickness = width * math.sqrt(1 + slope * slope)
        # In 65,536ths, each with its change in a step; but `breadth` is in 256ths.
        side, drift = int((b + db * done - thickness / 2) * 65536), int(slope * 65536)
        light = int((opacity * fade[index] + change * done) * 65536)
        dimming, breadth = int(change * per_step * 65536), int(min(thickness, 2.0) * 256)
        for step in range(begin, end):
            near, level = side >> 16, min(max(light >> 8, 0), 256)
            if 0 <= near < room - 2:
                at, cover = step * pace + near * stride, 256 - (side >> 8 & 255)
                middle = min(breadth - cover, 256)
                for part in (cover, middle, breadth - cover - middle):
                    flat[U(at)] = weighed(flat[U(at)], U(colour), U(part * level >> 8))
                    at += stride
                if steep:
                    mark_pixel(tiles, step, near)
                    mark_pixel(tiles, step, near + 2)
                else:
                    mark_pixel(tiles, near, step)
                    mark_pixel(tiles, near + 2, step)
            side, light = side + drift, light + dimming


@kernel
def polygon(pixels: Pixels, tiles: Tiles, points: Array, colour: int, opacity: float) -> None:
    """A convex polygon, wound either way."""
    rows, columns = pixels.shape
    count = len(points)
    left, top, right, bottom, area = math.inf, math.inf, -math.inf, -math.inf, 0.0
    for index in range(count):
        x, y = points[index, 0], points[index, 1]
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
        area += x * points[index - 1, 1] - y * points[index - 1, 0]
    if not abs(area) > 1e-9:
        return
    first, last = clip.span(top - 0.5, bottom + 0.5, rows)
    sides = np.empty((count, 3))  # Each gives a pixel's cover as a x + b y + c.
    for index in range(count):
        x, y = points[index, 0], points[index, 1]
        dx, dy = points[index - 1, 0] - x, points[index - 1, 1] - y
        inward = math.copysign(1.0, area) / math.sqrt(dx * dx + dy * dy + 1e-18)
        store(sides[index], 0, (-dy * inward, dx * inward, (dy * x - dx * y) * inward + 0.5))
    cover = np.empty(columns, np.float32)
    for row in range(first, last):
        low, high = left - 0.5, right + 0.5
        for index in range(count):
            a, b, c = load(sides[index], 0)
            enters, leaves = clip.slab(b * (row + 0.5) + c, a, 0.0, math.inf)
            low, high = max(low, enters), min(high, leaves)
        begin, end = clip.span(low, high, columns)
        mark(tiles, row, begin, end)
        line = pixels[row, begin:end]
        for i in range(len(line)):
            cover[i] = 1.0
        for index in range(count):
            a, b, c = load(sides[index], 0)
            depth = F(a * (begin + 0.5) + b * (row + 0.5) + c)
            for i in range(len(line)):
                cover[i] = min(cover[i], depth + F(a) * lane(i))
        for i in range(len(line)):
            line[i] = mixed(line[i], U(colour), unit(cover[i] * F(opacity)))


@kernel
def glows(pixels: Pixels, tiles: Tiles, spots: Array, focus: float) -> None:
    """Round lights, each a row of x, y, radius, red, green, blue. `focus` tightens the core."""
    rows, columns = pixels.shape
    for index in range(len(spots)):
        x, y, radius = spots[index, 0], spots[index, 1], spots[index, 2]
        red, green, blue = F(spots[index, 3]), F(spots[index, 4]), F(spots[index, 5])
        # Beyond its reach it adds less than one level.
        least = 1 / max(spots[index, 3], spots[index, 4], spots[index, 5], 1.0)
        half = 1 + least * focus / 2
        reach = radius * math.sqrt(half - math.sqrt(half * half - 1 + least))
        first, last = clip.span(y - reach, y + reach, rows)
        for row in range(first, last):
            dy = row + 0.5 - y
            low, high = clip.chord(-x, dy, 1.0, 0.0, reach)
            begin, end = clip.span(low, high, columns)
            mark(tiles, row, begin, end)
            line = pixels[row, begin:end]
            start, step, v = F((begin + 0.5 - x) / radius), F(1 / radius), F(dy / radius)
            for i in range(len(line)):
                u = start + step * lane(i)
                square = u * u + v * v
                rest = max(F(1) - square, F(0))
                light = rest * rest / (F(1) + F(focus) * square)
                line[i] = lit(line[i], red * light, green * light, blue * light)


@kernel
def shell(
    pixels: Pixels,
    tiles: Tiles,
    x: float,
    y: float,
    to_plane: Array,
    inner: float,
    outer: float,
    colour: int,
    opacity: float,
) -> None:
    """Tint the ring between two radii of a plane, which the 2×2 `to_plane` maps pixels onto."""
    rows, columns = pixels.shape
    du, dv = to_plane[0, 0], to_plane[1, 0]
    for row in range(rows):
        dy = row + 0.5 - y
        u, v = to_plane[0, 1] * dy, to_plane[1, 1] * dy
        outer_low, outer_high = clip.chord(u, v, du, dv, outer)
        inner_low, inner_high = clip.chord(u, v, du, dv, inner)
        for low, high in ((outer_low, inner_low), (inner_high, outer_high)):
            begin, end = clip.span(x + low, x + high, columns)
            mark(tiles, row, begin, end)
            line = pixels[row, begin:end]
            for i in range(len(line)):
                line[i] = mixed(line[i], U(colour), opacity)
