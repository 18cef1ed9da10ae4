"""What the corrector measures of an orbit, so that a burn gives the one that was planned."""

from functools import partial

from game.orbit.vectors import Vector, dot, norm, unit
from game.planning.conic import Conic
from game.planning.targeting.constraints import Gauge
from game.planning.transfers.bands import Bands

_ROUND = 0.03  # below this eccentricity the apsides are no smooth measure of an orbit


def apsis_tolerance(radius: float, bands: Bands) -> float:
    """How far off an apsis that is aimed at `radius` may be."""
    margins = [0.02 * radius]
    if bands.periapsis and bands.periapsis.allows(radius):
        margins.append(bands.periapsis.margin(radius))
    if bands.inverse_apoapsis and bands.inverse_apoapsis.allows(1 / radius):
        margins.append(bands.inverse_apoapsis.margin(1 / radius) * radius * radius)
    return min(margins) / 2


def half_ellipse_gauges(
    wanted: Conic, far: float, bands: Bands, turning: bool
) -> tuple[list[Gauge], bool]:
    """Gauges for the arc to radius `far`, and whether nothing else about the arc matters."""
    position, velocity = wanted.state
    tolerance, outward = apsis_tolerance(far, bands), unit(position)
    scale = far * far / tolerance
    if turning or abs(dot(outward, unit(velocity))) > 1e-3:

        def opposite(conic: Conic) -> float:
            return ((1 - dot(conic.apse, outward)) / conic.semi_latus - 1 / far) * scale

        return [opposite, *plane_gauges(wanted, bands)], False
    if far > norm(position):
        return [lambda conic: (conic.inverse_apoapsis - 1 / far) * scale], True
    return [lambda conic: (_signed_periapsis(conic, wanted) - far) / tolerance], True


def _signed_periapsis(conic: Conic, wanted: Conic) -> float:
    """Negative for an orbit that has swung through the centre and goes the other way round."""
    return conic.periapsis if dot(conic.pole, wanted.pole) > -0.5 else -conic.periapsis


def plane_gauges(wanted: Conic, bands: Bands) -> list[Gauge]:
    """Hold the whole plane, where the inclination matters."""
    if bands.inclination is None:
        return []
    margin = max(abs(bands.inclination.margin(wanted.tilt)), 1e-4)
    tolerance = min(margin, 3e-3)

    def gauge(axis: Vector, conic: Conic) -> float:
        return dot(conic.pole, axis) / tolerance

    return [partial(gauge, axis) for axis in (wanted.toward, wanted.ahead)]


def tilt_gauges(wanted: Conic, bands: Bands) -> list[Gauge]:
    if bands.inclination is None:
        return []
    if abs(wanted.pole[2]) > 0.99995:  # The inclination has a corner at zero.
        tolerance = max(bands.inclination.margin(wanted.tilt), 1e-3)
        return [
            lambda conic: (conic.pole[0] - wanted.pole[0]) / tolerance,
            lambda conic: (conic.pole[1] - wanted.pole[1]) / tolerance,
        ]
    return [lambda conic: (conic.tilt - wanted.tilt) / 2e-3]


def final_gauges(wanted: Conic, bands: Bands) -> list[Gauge]:
    """Gauges for the last burn."""
    gauges = tilt_gauges(wanted, bands)
    low = apsis_tolerance(wanted.periapsis, bands)
    if wanted.eccentricity < _ROUND:
        allowed = min(low, apsis_tolerance(wanted.apoapsis, bands)) / wanted.semi_latus
        return [
            *gauges,
            lambda conic: (conic.semi_latus / wanted.semi_latus - 1) / allowed,
            lambda conic: (dot(conic.apse, wanted.toward) - wanted.eccentricity) / allowed,
            lambda conic: dot(conic.apse, wanted.ahead) / allowed,
        ]
    if bands.periapsis:
        gauges.append(lambda conic: (_signed_periapsis(conic, wanted) - wanted.periapsis) / low)
    if bands.inverse_apoapsis:
        margin = min(
            bands.inverse_apoapsis.margin(wanted.inverse_apoapsis) / 2, 0.01 / wanted.periapsis
        )
        gauges.append(lambda conic: (conic.inverse_apoapsis - wanted.inverse_apoapsis) / margin)
    return gauges
