"""Writes a dragged orbit or distance back in the keys and units that its author chose."""

import dataclasses
import math
import re
from collections.abc import Mapping
from typing import Any

from game import units
from game.level import dates
from game.orbit import Elements, State, elements_of
from game.orbit.elements import mean_from_true, true_from_mean

_FIGURES = 4  # A pixel is about a thousandth of what is on the screen.
_UNIT = re.compile(r"[\d⁰-⁹¹²³]\.?(\s*(?![eE][-+]?\d|[x×*·]\s*10)[^\W\d_⁰-⁹¹²³].*|\s*[°%])$")

Keys = dict[str, Any]


def rewritten(
    old: object, value: float, dimension: units.Dimension, si: bool, figures: int = _FIGURES
) -> object:
    """`value`, rounded, in the unit of `old`. A bare number stays bare."""
    unit = found[1] if isinstance(old, str) and (found := _UNIT.search(old.strip())) else ""
    scaled = value / units.parse(f"1{unit}", dimension, si)
    number = float(f"{scaled:.{figures}g}") + 0.0
    plain = int(number) if number.is_integer() and abs(number) < 1e15 else number
    return f"{plain}{unit}" if unit else plain


def with_apsides(orbit: Elements, near: float, far: float) -> Elements:
    """`near` lies where the periapsis does. If it is the further, the two change places."""
    turn = math.pi * (near > far)
    return dataclasses.replace(
        orbit,
        semi_major_axis=(near + far) / 2,
        eccentricity=abs(far - near) / (far + near),
        argument_of_periapsis=orbit.argument_of_periapsis + turn,
        true_anomaly=orbit.true_anomaly - turn,
    )


def reshaped(
    keys: Mapping[str, Any], old: Elements, new: Elements, mu: float, surface: float, si: bool
) -> Keys:
    """The keys of a closed orbit that have to change for it to have the apsides of `new`."""
    swapped = new.argument_of_periapsis != old.argument_of_periapsis
    if "position" in keys:
        stated = elements_of(_stated(keys, si), mu)
        near, far = (new.apoapsis, new.periapsis) if swapped else (new.periapsis, new.apoapsis)
        return _as_state(keys, with_apsides(stated, near, far).state(mu), si)
    sizes: dict[str, tuple[float, float, units.Dimension]] = {
        "semi_major_axis": (old.semi_major_axis, new.semi_major_axis, "length"),
        "period": (old.period(mu), new.period(mu), "time"),
        "altitude": (old.periapsis - surface, new.periapsis - surface, "length"),
        "periapsis": (old.periapsis, new.periapsis, "length"),
        "apoapsis": (old.apoapsis, new.apoapsis, "length"),
    }
    # With more figures on a long ellipse, so that the periapsis stays where it was put.
    figures = _FIGURES + int(math.log10(new.apoapsis / new.periapsis))
    changes = {
        key: rewritten(keys[key], after, dimension, si, _FIGURES if "psis" in key else figures)
        for key, (before, after, dimension) in sizes.items()
        if key in keys and not math.isclose(before, after, rel_tol=1e-9)
    }
    if "apoapsis" not in keys and abs(new.eccentricity - old.eccentricity) > 1e-9:
        e = new.eccentricity
        changes["eccentricity"] = rewritten(keys.get("eccentricity"), e, "ratio", si, figures)
    if swapped:
        changes |= _turned(keys, "argument_of_periapsis", math.pi)
        changes |= _advanced(keys, math.pi, None, old.period(mu), si)
    return changes


def rephased(keys: Mapping[str, Any], old: Elements, new: Elements, mu: float, si: bool) -> Keys:
    """The keys that move it along to `new`'s place, whatever time its phase is stated for."""
    e = old.eccentricity
    advance = mean_from_true(new.true_anomaly, e) - mean_from_true(old.true_anomaly, e)
    if "position" in keys:
        stated = elements_of(_stated(keys, si), mu)
        return _as_state(keys, stated.at_time(mu, advance / math.tau * old.period(mu)), si)
    return _advanced(keys, advance, e, old.period(mu), si)


def _advanced(
    keys: Mapping[str, Any], advance: float, e: float | None, period: float, si: bool
) -> Keys:
    """By an angle of mean anomaly; or of whichever anomaly is stated, if there is no `e`."""
    if "time_of_periapsis" in keys:
        earlier = advance / math.tau * period
        return {"time_of_periapsis": _shifted(keys["time_of_periapsis"], -earlier, si)}
    if "mean_anomaly" in keys:
        return _turned(keys, "mean_anomaly", advance)
    if e is not None:
        stated = units.parse(keys.get("true_anomaly", 0), "angle")
        advance = true_from_mean(mean_from_true(stated, e) + advance, e) - stated
    return _turned(keys, "true_anomaly", advance)


def _shifted(time: object, by: float, si: bool) -> object:
    if dates.looks_like_date(time):
        date = dates.calendar_date(round(dates.parse_date(time) + by))
        return date.isoformat() if date else time
    return rewritten(time, units.parse(time, "time", si) + by, "time", si, 9)


def _turned(keys: Mapping[str, Any], key: str, by: float) -> Keys:
    angle = (units.parse(keys.get(key, 0), "angle") + by) % math.tau
    return {key: rewritten(keys.get(key), angle, "angle", True)}


def _stated(keys: Mapping[str, Any], si: bool) -> State:
    x, y, z, *_ = *(units.parse(part, "length", si) for part in keys["position"]), 0.0
    vx, vy, vz, *_ = *(units.parse(part, "speed", si) for part in keys["velocity"]), 0.0
    return State((x, y, z), (vx, vy, vz))


def _as_state(keys: Mapping[str, Any], state: State, si: bool) -> Keys:
    def written(key: str, dimension: units.Dimension) -> list[object]:
        vector, old = getattr(state, key), keys[key]
        example = next((part for part in old if isinstance(part, str)), 0)
        count = 3 if vector[2] else len(old)
        return [rewritten(example, part, dimension, si, 7) for part in vector[:count]]

    return {"position": written("position", "length"), "velocity": written("velocity", "speed")}
