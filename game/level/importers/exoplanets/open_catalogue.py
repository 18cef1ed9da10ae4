"""Reads an XML file of the Open Exoplanet Catalogue: one system, or all of them."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from game.errors import UserError
from game.files.jsonc import ReadError, printable, quoted
from game.level.importers.exoplanets.survey import Host, Observed, choose, figure, tidy_name
from game.orbit import sol

MAX_CHARACTERS = 30_000_000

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
_DOUBTFUL = re.compile("retracted|controversial", re.IGNORECASE)


def read_catalogue(text: str, file: str, star: str | None) -> Host:
    """The star or pair called `star`, which may be None if only one has planets."""
    found: dict[str, tuple[Element, Element]] = {}
    aliases: dict[str, list[str]] = {}
    for system in _root(text, file).findall(".//system"):
        hosts = [e for e in system.iter() if e.tag in ("star", "binary") and e.findall("planet")]
        for element in hosts:
            names = [*_names(element), *(_names(system) if len(hosts) == 1 else ())]
            name = next(iter(names), f"Star {len(found) + 1}")
            found.setdefault(name, (system, element))
            aliases.setdefault(name, names)
    name = choose(dict(aliases), star, file)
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
    if len(system.findall(".//star")) > len(stars):
        host.notes.append(f"{name} has a distant companion star; left out.")
    for number, planet in enumerate(element.findall("planet"), 1):
        own = next(iter(_names(planet)), f"{name} planet {number}")
        if any(_DOUBTFUL.search(tag.text or "") for tag in planet.findall("list")):
            host.notes.append(f"{own} is listed as retracted or controversial; left out.")
        else:
            host.planets.append(Observed(own, **_figures(planet, _PLANET, own, file)))
    return host


def _root(text: str, file: str) -> Element:
    """A holder of the file's top element, without namespaces."""
    if len(text) > MAX_CHARACTERS:
        raise ReadError(file, f"The file is larger than the limit of {MAX_CHARACTERS / 1e6:g} MB.")
    if (entity := text.find("<!ENTITY")) >= 0:  # Entities can expand without bound.
        line = text.count("\n", 0, entity) + 1
        raise ReadError(file, "XML entities are not read. Remove the DOCTYPE.", line)
    # The text is decoded already, so a declared encoding no longer holds.
    text = re.sub(r"\A(\s*)<\?xml[^>\n]*\?>", r"\1", text)
    holder = Element("file")
    try:
        holder.append(ElementTree.fromstring(text))
    except ElementTree.ParseError as error:
        line, column = error.position
        reason = f"This is not well-formed XML: {expat.ErrorString(error.code)}."
        raise ReadError(file, reason, line, column + 1) from None
    for element in holder.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    return holder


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
