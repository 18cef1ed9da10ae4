"""Reads an XML file of the Open Exoplanet Catalogue: one system, or all of them."""

from xml.etree.ElementTree import Element

from game.errors import UserError
from game.files.jsonc import printable, quoted
from game.level.importers.exoplanets.survey import (
    Host,
    Observed,
    choose,
    figure,
    is_blank,
)
from game.level.importers.names import tidy_name
from game.level.importers.xml_file import parse_xml
from game.orbit import sol

_CREDIT = "Open Exoplanet Catalogue (Rein 2012, arXiv:1211.7121; MIT licence)."
_R_JUPITER = 69_911e3  # The catalogue's unit is the mean radius.
_ORBIT = {
    "period": ("period", sol.DAY),
    "axis": ("semimajoraxis", sol.AU),
    "eccentricity": ("eccentricity", 1.0),
}
_HEAT = {"temperature": ("temperature", 1.0)}
_STAR = {"mass": ("mass", sol.M_SUN), "radius": ("radius", sol.R_SUN), **_HEAT}
_PLANET = {"mass": ("mass", sol.M_JUPITER), "radius": ("radius", _R_JUPITER), **_HEAT, **_ORBIT}
_SEPARATIONS = {unit: (f"separation[@unit='{unit}']", sol.AU) for unit in ("AU", "arcsec")}


def read_catalogue(text: str, file: str, star: str | None) -> Host:
    """The star or pair called `star`, which may be None if only one is usable."""
    found: dict[str, tuple[Element, Element]] = {}
    aliases: dict[str, list[str]] = {}
    for system in parse_xml(text, file).findall(".//system"):
        hosts = [e for e in system.iter() if e.tag in ("star", "binary") and e.findall("planet")]
        for element in hosts:
            names = [*_names(element), *(_names(system) if len(hosts) == 1 else ())]
            name = next(iter(names), f"Star {len(found) + 1}")
            found.setdefault(name, (system, element))
            aliases.setdefault(name, names)
    usable = {name for name, (_, element) in found.items() if _is_usable(element)}
    name = choose(dict(aliases), usable, star, file)
    system, element = found[name]

    host = Host(name, _CREDIT, [], [])
    stars = [element] if element.tag == "star" else element.findall("star")
    if element.tag == "binary" and len(stars) != 2:
        raise UserError(
            f"{printable(file)}: The planets of {quoted(name)} do not circle one star or a plain "
            "pair of two, so they cannot be imported."
        )
    for letter, member in zip("AB", stars, strict=False):
        own = next(iter(_names(member)), f"{name} {letter}")
        host.stars.append(Observed(own, **_figures(member, _STAR, own, file)))
    if len(stars) == 2:
        for key, value in _figures(element, _ORBIT, name, file).items():
            setattr(host.stars[1], key, value)
        _add_separation(host.stars[1], element, system, file)
    if len(system.findall(".//star")) > len(stars):
        host.notes.append(f"{name} has a distant companion star; left out.")
    for number, planet in enumerate(element.findall("planet"), 1):
        own = next(iter(_names(planet)), f"{name} planet {number}")
        if doubt := _doubt_about(planet):
            host.left_out.append(f"{own} is listed as {doubt}")
        else:
            host.planets.append(Observed(own, **_figures(planet, _PLANET, own, file)))
            _add_separation(host.planets[-1], planet, system, file)
    return host


def _doubt_about(planet: Element) -> str:
    """The word by which the catalogue doubts it, if any."""
    lists = " ".join(tag.text or "" for tag in planet.findall("list")).lower()
    return next((doubt for doubt in ("retracted", "controversial") if doubt in lists), "")


def _is_usable(host: Element) -> bool:
    """Whether it is a star or a plain pair, with a sound planet whose orbit has a size."""

    def sized(body: Element) -> bool:
        tags = ("period", "semimajoraxis", "separation")
        return any(part.tag in tags and not is_blank(part.text or "") for part in body)

    plain = host.tag == "star" or (len(host.findall("star")) == 2 and sized(host))
    return plain and any(sized(p) and not _doubt_about(p) for p in host.findall("planet"))


def _add_separation(body: Observed, element: Element, system: Element, file: str) -> None:
    """For a body with no other size: in AU, or in arcseconds, each an AU at one parsec."""
    if body.placed:
        return
    known = _figures(element, _SEPARATIONS, body.name, file)
    if "AU" not in known and "arcsec" in known:
        parsecs = _figures(system, {"distance": ("distance", 1.0)}, body.name, file)
        known["AU"] = known["arcsec"] * parsecs.get("distance", 0.0)
    body.separation = known.get("AU") or None


def _names(element: Element) -> list[str]:
    return [name for tag in element.findall("name") if (name := tidy_name(tag.text or ""))]


def _figures(
    element: Element, wanted: dict[str, tuple[str, float]], name: str, file: str
) -> dict[str, float]:
    known = {}
    for key, (tag, unit) in wanted.items():
        try:
            if (value := figure(element.findtext(tag, ""), key, unit)) is not None:
                known[key] = value
        except ValueError as error:
            raise UserError(f"{printable(file)}: In <{tag}> of {quoted(name)}: {error}") from None
    return known
