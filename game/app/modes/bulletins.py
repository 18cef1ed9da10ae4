"""News of a tour, such as an upgrade or new cargo: a line at a time, above the prompt."""

from pygame import FRect

from game.app.flight.add_on import AddOn
from game.render.ui import theme
from game.render.widgets import Ui
from game.sim.command import Command
from game.sim.components import TICKS_PER_SECOND
from game.sim.courier.pay import FULL_CLOCK
from game.sim.courier.state import HEAVY_MASS, Courier, Handling
from game.sim.courier.upgrades import UPGRADES
from game.sim.stepping import mission_of

_CARGO: dict[Handling, str] = {
    "heavy": f"Heavy cargo came aboard: {1 - 1 / (1 + HEAVY_MASS):.0%} less Δv and thrust",
    "fragile": "Fragile cargo: every burn lowers its fare, and debris breaks it",
    "perishable": "Cargo that spoils: its fare runs down three times as fast",
}
_FULL_CLOCK = f"The clock is full: it holds {FULL_CLOCK // TICKS_PER_SECOND} s at most"
_SECONDS = 4.0  # for which each shows
_HEIGHT, _GAP = 32, 8
_ABOVE = 60  # from the foot of the window: where a prompt's panel has a point


class Bulletins(AddOn):
    """The App's own notices would cover the receipt of the delivery that brought the news."""

    _explained: frozenset[str] = frozenset()  # Each rule is told once, whatever the retries.

    def start(self) -> None:
        self._mission = mission_of(self.flight.world)
        self._courier = self.flight.world.find(self._mission.ship, Courier)
        self._news: list[str] = []
        self._shown_for = 0.0
        if courier := self._courier:
            self._met, self._strikes = self._mission.met, courier.strikes
            self._damage, self._could_leave = courier.damage, _can_leave(courier)

    def ticked(self, command: Command) -> None:
        if (courier := self._courier) is None or self._mission.outcome != "flying":
            return
        if courier.strikes > self._strikes:
            self._hear_strike(courier)
        if self._mission.met > self._met:
            self._hear_delivery(courier)
        self._met, self._strikes, self._damage = self._mission.met, courier.strikes, courier.damage

    def _hear_strike(self, courier: Courier) -> None:
        ink = self.app.theme.palette
        if courier.damage <= self._damage:
            self.flight.view.call_out("Salvage", ink.gold)
            self.app.sound.play("pickup")
            return
        self.flight.view.call_out("Debris strike", ink.danger)
        self.app.sound.play("crash")
        harm = "Hull damaged" if "armour" in courier.upgrades else "Multiplier halved, hull damaged"
        self._news.insert(0, f"{harm}. Docking mends the hull")
        self._shown_for = 0.0

    def _hear_delivery(self, courier: Courier) -> None:
        last, news = courier.last, self._news
        if last and last.upgrade:
            news.append(f"{UPGRADES[last.upgrade].title}: {UPGRADES[last.upgrade].effect}")
            self.app.sound.play("medal")
        if last and last.kind == "landing":
            news.append("The base's catapult puts you back in orbit")
        if last and last.kind == "leave":
            news.append(f"Mended and refuelled. Fares here are ×{courier.fare_factor:g}")
        if _can_leave(courier) and not self._could_leave:
            news.append("You can escape now, to higher fares and no debris")
        self._could_leave = _can_leave(courier)
        rules = {_CARGO[job.handling] for job in courier.jobs if job.handling in _CARGO}
        attack = self._mission.score_attack
        if attack and last and attack.deliveries[-1].ticks < last.ticks:
            rules.add(_FULL_CLOCK)
        news += sorted(rules - self._explained)
        self._explained |= rules

    def update(self, dt: float) -> None:
        if self._news and self.app.scene is self.flight:
            self._shown_for += dt
            if self._shown_for > _SECONDS:
                self._news, self._shown_for = self._news[1:], 0.0

    def draw(self, ui: Ui) -> None:
        if not self._news or self.app.scene is not self.flight or self.flight.report:
            return
        foot = (ui.rect.centerx * ui.scale, (ui.rect.bottom - _ABOVE) * ui.scale)
        tops = (panel.top / ui.scale for panel in self.flight.view.hud if panel.collidepoint(foot))
        tag = FRect(0, 0, ui.width(self._news[0], theme.SMALL) + 28, _HEIGHT)
        tag.midbottom = (ui.rect.centerx, min(tops, default=ui.rect.bottom - theme.MARGIN) - _GAP)
        ui.panel(tag)
        ui.text(self._news[0], tag.center, theme.SMALL, ui.palette.gold, "centre")


def _can_leave(courier: Courier) -> bool:
    return any(job.kind == "leave" for job in courier.jobs)
