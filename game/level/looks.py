"""Fills in what an author left out of a body's appearance."""

import dataclasses
import zlib

from game.level.schema import BodySpec
from game.orbit import sol
from game.sim.components import Colour, Kind, Look

_SKY = (120, 180, 255)
_KNOWN = {
    "sun": Look("star", (255, 214, 130)),
    "mercury": Look("rocky", (160, 150, 142)),
    "venus": Look("gas", (232, 204, 150), (206, 166, 106), (255, 226, 170)),
    "earth": Look("earthlike", (58, 123, 213), (88, 152, 92), _SKY),
    "moon": Look("rocky", (178, 178, 184)),
    "mars": Look("desert", (204, 110, 68), (132, 70, 50), (240, 170, 130)),
    "jupiter": Look("gas", (222, 188, 148), (166, 110, 74)),
    "saturn": Look("gas", (228, 206, 156), (190, 160, 110), rings=(1.28, 2.35)),
    "uranus": Look("gas", (164, 222, 228), (136, 196, 210)),
    "neptune": Look("gas", (78, 118, 226), (52, 80, 178)),
    "io": Look("desert", (232, 208, 100), (196, 112, 52)),
    "europa": Look("icy", (222, 212, 192), (164, 116, 84)),
    "titan": Look("desert", (220, 160, 76), (168, 116, 56), (244, 186, 104)),
}
_PALETTES: dict[Kind, tuple[Colour, ...]] = {
    "star": ((255, 214, 130), (255, 190, 110), (255, 236, 190)),
    "earthlike": ((58, 123, 213), (52, 138, 190), (66, 108, 200)),
    "rocky": ((170, 170, 180), (168, 152, 138), (146, 150, 164)),
    "desert": ((204, 128, 78), (214, 170, 108), (186, 104, 84)),
    "icy": ((196, 220, 238), (212, 214, 232), (176, 214, 220)),
    "gas": ((222, 188, 148), (128, 170, 226), (190, 150, 206), (140, 204, 196)),
    "comet": ((186, 226, 240),),
    "station": ((214, 222, 236),),
    "ring": ((104, 232, 168),),
}
# Green land is the Earth's own.
_ALIEN_LANDS = ((168, 84, 58), (128, 84, 156), (176, 74, 112), (196, 140, 52))
# By mass in suns: red dwarf, orange, yellow, white, and blue above that.
_STAR_COLOURS = (
    (0.45, (255, 130, 84)),
    (0.8, (255, 180, 104)),
    (1.2, (255, 214, 130)),
    (2.0, (244, 242, 236)),
)


def look_of(spec: BodySpec, mu: float, primary_mu: float, depth: int, si: bool) -> Look:
    """`depth` is 0 for a fixed body, 1 for its satellites, and so on."""
    seed = zlib.crc32(spec.name.encode())
    chosen = spec.appearance.model_dump(exclude_unset=True) if spec.appearance else {}
    look = _KNOWN.get(spec.name.casefold().removeprefix("the "))
    if look is None or chosen.get("kind", look.kind) != look.kind:
        kind = chosen.get("kind") or _kind(spec, mu, primary_mu, depth, si, seed)
        colour = _PALETTES[kind][seed // 8 % len(_PALETTES[kind])]
        if kind == "star" and si:
            suns = mu / sol.MU_SUN
            colour = next((c for most, c in _STAR_COLOURS if suns < most), (176, 200, 255))
        look = Look(kind, colour)
        if kind == "earthlike":
            look = Look(kind, colour, _ALIEN_LANDS[seed // 64 % len(_ALIEN_LANDS)], _SKY)
    return dataclasses.replace(look, **{"color": spec.color or look.color, "seed": seed, **chosen})


def _kind(spec: BodySpec, mu: float, primary_mu: float, depth: int, si: bool, seed: int) -> Kind:
    if mu == 0:
        if spec.orbit is not None and (spec.orbit.eccentricity or 0) > 0.6:
            return "comet"
        return "rocky" if si and spec.radius > 1000 else "station"
    if si:
        # Invented stars are often light, and a fixed body of three Jupiters is meant as one.
        lightest_star = 1000 * sol.MU_EARTH if depth == 0 else 0.07 * sol.MU_SUN
        star, giant = mu > lightest_star, mu > 10 * sol.MU_EARTH
    else:
        star, giant = depth == 0 or (depth == 1 and mu > primary_mu / 10), mu > primary_mu / 100
    if star:
        return "star"
    if giant and depth < 2:
        return "gas"
    kinds: tuple[Kind, ...] = ("rocky", "icy", "desert", "earthlike")
    return kinds[seed % (2 if depth > 1 or (si and mu < sol.MU_EARTH / 20) else 4)]
