"""Rotations from the frames of real data into that of `sol`: the ecliptic and equinox of J2000."""

import math
from datetime import datetime, timedelta

import numpy as np

from game.level.dates import J2000
from game.orbit import State
from game.orbit.vectors import Array

_ARCSECOND = math.radians(1 / 3600)
_CENTURY = timedelta(days=36525)
_B1950 = datetime(1949, 12, 31, 22, 9, 47)
_OBLIQUITY_J2000, _OBLIQUITY_B1950 = 84381.448 * _ARCSECOND, 84404.836 * _ARCSECOND
_FK4_EQUINOX_ERROR = 0.525 * _ARCSECOND
# Right ascension and declination of each north pole in degrees, and their rates per century, from
# the IAU's 2009 report on rotational elements. Neptune's has its slow nod folded in.
POLES = {
    "Sun": (286.13, 63.87, 0.0, 0.0),
    "Mercury": (281.0097, 61.4143, -0.0328, -0.0049),
    "Venus": (272.76, 67.16, 0.0, 0.0),
    "Mars": (317.68143, 52.8865, -0.1061, -0.0609),
    "Jupiter": (268.056595, 64.495303, -0.006499, 0.002413),
    "Saturn": (40.589, 83.537, -0.036, -0.004),
    "Uranus": (257.311, -15.175, 0.0, 0.0),
    "Neptune": (299.334, 42.95, 0.62, 0.03),
}


def _turn(axis: int, angle: float) -> Array:
    """Turns a vector anticlockwise about axis 0, 1 or 2."""
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    matrix[first, first] = matrix[second, second] = math.cos(angle)
    matrix[second, first], matrix[first, second] = math.sin(angle), -math.sin(angle)
    return matrix


ECLIPTIC = np.eye(3)
EQUATOR = _turn(0, -_OBLIQUITY_J2000)  # of J2000, which is the ICRF's


def equator_of(date: datetime) -> Array:
    """From the Earth's mean equator and equinox of a date, by the IAU 1976 precession.

    SGP4's frame, TEME, differs from it only by nutation: at most about 10 arcseconds.
    """
    t = (date - J2000) / _CENTURY
    zeta = (2306.2181 + (0.30188 + 0.017998 * t) * t) * t * _ARCSECOND
    z = (2306.2181 + (1.09468 + 0.018203 * t) * t) * t * _ARCSECOND
    theta = (2004.3109 - (0.42665 + 0.041833 * t) * t) * t * _ARCSECOND
    return EQUATOR @ _turn(2, -zeta) @ _turn(1, theta) @ _turn(2, -z)


EQUATOR_B1950 = equator_of(_B1950) @ _turn(2, _FK4_EQUINOX_ERROR)
ECLIPTIC_B1950 = EQUATOR_B1950 @ _turn(0, _OBLIQUITY_B1950)


def body_equator(name: str, date: datetime) -> Array:
    """From the equator of one of POLES, with X where that rises through the ICRF's equator."""
    ascension, declination, ascension_rate, declination_rate = POLES[name]
    t = (date - J2000) / _CENTURY
    node, tilt = 90 + ascension + ascension_rate * t, 90 - declination - declination_rate * t
    return EQUATOR @ _turn(2, math.radians(node)) @ _turn(0, math.radians(tilt))


def turned(rotation: Array, state: State) -> State:
    (x, y, z), (vx, vy, vz) = (np.array(state) @ rotation.T).tolist()
    return State((x, y, z), (vx, vy, vz))
