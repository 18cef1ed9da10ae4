"""The second pass: names that must exist and keys that must go together.

It reads the raw document, so that it has something to say however much the first pass refused.
"""

from game.files.jsonc import quoted
from game.level.fields import as_name, as_names
from game.level.problems import Node
from game.level.schema import BodySpec

MAX_CHAIN = 12  # Moons of moons of moons...

Names = tuple[str, ...]  # One body, or a pair of which the second orbits the first.

_SIZES = ("semi_major_axis", "period", "altitude", "periapsis", "apoapsis")
_SHAPES = ("eccentricity", "inclination", "node", "argument_of_periapsis")
_PHASES = ("true_anomaly", "mean_anomaly", "time_of_periapsis")


class Roster:
    """The bodies of a system by name. `order` lists each after whatever it orbits."""

    def __init__(self, bodies: list[tuple[Node, BodySpec | None]]) -> None:
        self.nodes: dict[str, Node] = {}
        self.specs: dict[str, BodySpec | None] = {}
        self.pairs: dict[str, Names] = {}
        for node, spec in bodies:
            self._enrol(node, spec)
        primaries = {node.route: self._check_body(node) for node, _ in bodies}
        self.primaries = {name: primaries[node.route] for name, node in self.nodes.items()}
        self.order = self._ordered()

    def massless(self, name: str) -> bool:
        if (spec := self.specs[name]) is not None:
            return not (spec.mass or spec.mu or self.nodes[name]["mu"].spoiled)
        return not self.nodes[name].given("mass", "mu")

    def resolve(self, node: Node) -> Names | None:
        """The body or pair that `node` names, or None if it does not (which is reported)."""
        names = self._spelt(node)
        unknown = [index for index, name in enumerate(names) if name not in self.nodes]
        for index in unknown if self.nodes else ():  # With no bodies at all, that is the error.
            place = node[index] if isinstance(node.value, list) else node
            fix = node.report.suggestion(names[index], self.nodes)
            place.error(f"There is no body {quoted(names[index])}. {fix}")
        if unknown or not names:
            return None
        return names if len(names) == 1 else self._pair(node, *names)

    def primary(self, node: Node) -> Names | None:
        """As `resolve`, for what has to have gravity."""
        names = self.resolve(node)
        if names is not None and self.massless(names[0]):
            node.error(
                f"{quoted(names[0])} is massless, so nothing can orbit it or escape from it. "
                'Give it a "mass", or name another body.'
            )
            return None
        return names

    def check_orbit(self, orbit: Node, massless_if: str) -> Names | None:
        """What an orbit is around. That may be massless if the key `massless_if` is given."""
        if not isinstance(orbit.value, dict):
            return None
        _check_orbit_keys(orbit)
        names = (self.resolve if orbit.given(massless_if) else self.primary)(orbit["around"])
        check_altitude(orbit, names)
        return names

    def _enrol(self, node: Node, spec: BodySpec | None) -> None:
        try:
            name = as_name(node["name"].value)
        except ValueError:
            return
        if (first := self.nodes.get(name)) is not None:
            line, _ = first.document.line_and_column(first.document.offset(first.route))
            node["name"].error(
                f"Duplicate name: {first.path}, on line {line}, is called {quoted(name)} too. "
                "Rename one of them."
            )
        else:
            self.nodes[name], self.specs[name] = node, spec

    def _check_body(self, node: Node) -> Names | None:
        one_of(node, "mass", "mu")
        one_of(node, "orbit", "position")
        return self.check_orbit(node["orbit"], massless_if="mu")

    def _spelt(self, node: Node) -> Names:
        """The names in a value, where "A+B" is a pair; none if the first pass refused it."""
        try:
            names = as_names(node.value)
        except ValueError:
            return ()
        if len(names) == 1 and names[0] not in self.nodes:
            halves = tuple(half.strip() for half in names[0].split("+"))
            if len(halves) == 2 and all(half in self.nodes for half in halves):
                return halves
        return names

    def _pair(self, node: Node, first: str, second: str) -> Names | None:
        around = {name: self.nodes[name]["orbit"]["around"] for name in (first, second)}
        if self._spelt(around[first]) == (second,):
            first, second = second, first
        pair = (first, second)
        rivals = [self.pairs[name] for name in pair if self.pairs.get(name, pair) != pair]
        if first == second or self._spelt(around[second]) != (first,):
            node.error(
                f"{quoted(first)} and {quoted(second)} are not a pair. Name two bodies of which "
                'one has an orbit "around" the other.'
            )
        elif light := [name for name in pair if self.massless(name)]:
            node.error(f'{quoted(light[0])} is massless. Each body of a pair needs a "mass".')
        elif rivals:
            node.error(
                f"{' and '.join(map(quoted, rivals[0]))} are already a pair, and a body can be "
                "in only one. Orbit that pair, or a single body."
            )
        else:
            self.pairs[first] = self.pairs[second] = pair
            return pair
        return None

    def _ordered(self) -> list[str]:
        """Reports loops and overlong chains, and leaves their bodies out."""
        depths: dict[str, int | None] = {}
        for start in self.nodes:
            trail: dict[str, None] = {}
            name: str | None = start
            while name is not None and name not in depths and name not in trail:
                trail[name] = None
                name = (self.primaries[name] or (None,))[-1]
            depth = 0 if name is None else depths.get(name)
            if name is not None and name in trail:
                self._report_loop(list(trail)[list(trail).index(name) :])
            for member in reversed(trail):
                if depth is not None and depth >= MAX_CHAIN:
                    depth = None
                    self.nodes[member]["orbit"]["around"].error(
                        f"Orbits are nested more than {MAX_CHAIN} deep. Orbit a body higher up."
                    )
                depths[member] = depth = None if depth is None else depth + 1
        return [name for name, depth in depths.items() if depth is not None]

    def _report_loop(self, loop: list[str]) -> None:
        chain = " orbits ".join(map(quoted, [*loop[:6], *["..."] * (len(loop) > 6), loop[0]]))
        self.nodes[loop[0]]["orbit"]["around"].error(
            f"These orbits form a cycle: {chain}. Remove the orbit of the heaviest body, or put "
            "it around another. In a binary, only the second star has an orbit."
        )


def one_of(node: Node, *keys: str) -> None:
    """Report it if more than one of `keys` is given."""
    if len(given := node.given(*keys)) > 1 and not node.report.refused(node[given[1]]):
        node[given[1]].error(
            f'Both "{given[0]}" and "{given[1]}" are given, and they could disagree. Keep one.',
            at_key=True,
        )


def check_altitude(node: Node, names: Names | None) -> None:
    if names is not None and len(names) == 2 and node.given("altitude"):
        node["altitude"].error(
            "The barycentre of a pair has no surface. Give a distance from the centre instead."
        )


def _check_orbit_keys(orbit: Node) -> None:
    if state := orbit.given("position", "velocity"):
        for key in {"position", "velocity"}.difference(state):
            orbit[key].error(f'"{state[0]}" needs "{key}" beside it: two or three numbers.')
        for key in orbit.given(*_SIZES, *_SHAPES, *_PHASES):
            orbit[key].error(f'"position" and "velocity" fix the whole orbit. Remove "{key}".')
        return
    sizes = orbit.given(*_SIZES)
    one_of(orbit, *_PHASES)
    if sizes == ["semi_major_axis", "period"]:  # Together they set the orbit's own mu.
        one_of(orbit, "period", "mu")
    elif sizes == ["periapsis", "apoapsis"]:
        one_of(orbit, "apoapsis", "eccentricity")
    elif not sizes:
        orbit.error(
            'This orbit has no size. Add "semi_major_axis", "period", "altitude", or "periapsis" '
            'and "apoapsis"; or give "position" and "velocity".'
        )
    elif sizes == ["apoapsis"]:
        orbit["periapsis"].error('"apoapsis" needs "periapsis" beside it.')
    elif sizes == ["periapsis"] and not orbit.given("eccentricity"):
        orbit["apoapsis"].error('"periapsis" needs "apoapsis" or "eccentricity" beside it.')
    else:
        one_of(orbit, *sizes)
