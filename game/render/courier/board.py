"""The top left of a tour's HUD: a card for each job on offer, the hull and the upgrades."""

from collections import Counter
from typing import assert_never

from pygame import FRect

from game.render.flight.frame import Frame
from game.render.hud.panel import Panel
from game.render.ui import theme
from game.render.ui.figures import Figures
from game.render.ui.theme import MARGIN, Colour, Palette
from game.render.widgets import Ui
from game.sim.components import TICKS_PER_SECOND
from game.sim.courier.dealing import STAY
from game.sim.courier.pay import par_of
from game.sim.courier.state import Courier, CourierJob, Handling
from game.sim.courier.upgrades import UPGRADES
from game.sim.mission.targets import OrbitTarget
from game.sim.readout import Readout

_WIDTH, _INSET, _GAP = 372, 8, 4
_HEAD, _CARD, _PRIZE, _LINE = 42, 68, 36, 17
_COLUMNS = (104, 48, 0)  # from a card's right edge, to that of its cost, fuel and time
_RESERVE = 1.15  # A job's delta-v is red unless the tank holds so many times as much.
_MOST_LINES = 3  # of upgrades' names


def chosen_job(courier: Courier, readout: Readout) -> CourierJob | None:
    """The job that the pilot is heading for. A replay does not say."""
    picked = readout.objective if len(readout.tasks) == 1 else None
    return next((job for job in courier.jobs if job.objective == picked), None)


def cards(courier: Courier) -> list[FRect]:
    rects, y = [], float(MARGIN + _HEAD)
    prize = _PRIZE if len(courier.jobs) < 4 else _PRIZE - 4
    for job in courier.jobs:
        rects.append(
            FRect(MARGIN + _INSET, y, _WIDTH - 2 * _INSET, _CARD + prize * bool(job.upgrade))
        )
        y = rects[-1].bottom + _GAP
    return rects


def job_board(ui: Ui, courier: Courier, frame: Frame, figures: Figures) -> Panel:
    readout, ink, rects = frame.readout, ui.palette, cards(courier)
    left, right = MARGIN + 18, MARGIN + _WIDTH - 18
    foot = rects[-1].bottom + _GAP
    crowded = foot + _LINE * _MOST_LINES > ui.rect.h - 250
    fitted = ui.lines(
        upgrade_names(courier), theme.NOTE, right - left, 1 if crowded else _MOST_LINES
    )
    rect = FRect(MARGIN, MARGIN, _WIDTH, foot - MARGIN + _LINE * max(len(fitted), 1) + 6)

    def draw() -> None:
        ui.panel(rect)
        y = rect.y + 22
        for pip in range(hull := courier.fit.hull):
            whole = pip < hull - courier.damage
            colour = ink.danger if courier.damage + 1 >= hull or not whole else ink.path
            ui.dot((right - 5 - 14 * (hull - 1 - pip), y), 5, colour, outline=0 if whole else 1.2)
        edge = ui.text("HULL", (right - 14 * hull - 4, y), theme.CAPTION, ink.dim, "right").x
        ui.text(
            _heading(courier, readout), (left, y), theme.CAPTION, ink.dim, limit=edge - left - 8
        )
        chosen = chosen_job(courier, readout)
        for number, (job, card) in enumerate(zip(courier.jobs, rects, strict=True)):
            lit = job is chosen
            ui.box(card, ink.raised if lit else ink.panel, ink.target if lit else ink.border, 8)
            key = frame.keys.get(f"warp_{number + 1}", "")
            _draw_card(ui, courier, job, frame, figures, card.inflate(-20, 0), key, lit)
        for row, line in enumerate(fitted):
            ui.text(line, (left, foot + 8 + _LINE * row), theme.NOTE, ink.soft)
        if not courier.upgrades:  # Until their names need the line, it explains the figures.
            ui.text("cargo", (left, foot + 8), theme.NOTE, ink.dim)
            names = ("takes Δv", "pays Δv", "time")
            for name, back, colour in zip(names, _COLUMNS, _column_colours(ink), strict=True):
                ui.text(name, (right - back, foot + 8), theme.NOTE, colour, "right")

    return Panel(rect, draw)


def _heading(courier: Courier, readout: Readout) -> str:
    name = readout.path.rails.name(courier.planet.body)
    place = f"{name} {courier.visit + 1}/{len(courier.planets)}"
    if courier.visit + 1 == len(courier.planets):
        return f"{place} · job {readout.met + 1}".upper()
    more = STAY - courier.done_here
    way_out = f"leave in {more} job{'s' * (more > 1)}" if more > 0 else "free to leave"
    return f"{place} · {way_out}".upper()


def _column_colours(ink: Palette) -> tuple[Colour, Colour, Colour]:
    return ink.soft, ink.plan, ink.text


def upgrade_names(courier: Courier) -> str:
    ranks = Counter(courier.upgrades).items()
    return " · ".join(UPGRADES[name].title + f"×{rank}" * (rank > 1) for name, rank in ranks)


def _draw_card(
    ui: Ui,
    courier: Courier,
    job: CourierJob,
    frame: Frame,
    figures: Figures,
    area: FRect,
    key: str,
    lit: bool,
) -> None:
    readout, ink = frame.readout, ui.palette
    share = courier.share(job, readout.ticks, readout.delta_v_spent)
    x = ui.key(key, (area.x, area.y + 19)).right + 8 if key else area.x
    fare = f"{courier.fare(job, readout.ticks, readout.delta_v_spent):,}"
    ui.text(fare, (area.right, area.y + 18), theme.FIGURE_MEDIUM, ink.gold, "right")
    ui.bar(FRect(area.right - 56, area.y + 33, 56, 4), share, ink.gold)
    words = errand(courier, job, frame, figures)
    room = area.right - 64 - x
    ui.text(words, (x, area.y + 19), theme.STRONG, ink.target if lit else ink.text, limit=room)

    y = area.y + 51
    # The newest job was dealt at the latest delivery, which is where the ideal is counted from.
    used = readout.delta_v_spent - max(one.spent_before for one in courier.jobs)
    short = _RESERVE * job.ideal > readout.delta_v_left + used * lit
    refund = "full" if job.kind == "leave" else f"+{figures.bare_speed(job.fuel)}"
    terms = (f"Δv {figures.bare_speed(par_of(job))}", refund, f"+{job.ticks // TICKS_PER_SECOND} s")
    usual = _column_colours(ink)
    colours = (ink.danger, *usual[1:]) if short else usual
    edge = min(
        ui.text(term, (area.right - back, y), theme.FIGURE_SMALL, colour, "right").x
        for term, back, colour in zip(terms, _COLUMNS, colours, strict=True)
    )
    cargo = job.cargo if job.handling == "plain" else f"{job.cargo}, {_HANDLING[job.handling]}"
    cargo = f"{job.cargo}, broken" if job.broken else cargo
    ui.text(cargo, (area.x, y), theme.SMALL, cargo_colour(job, ink), limit=edge - area.x - 6)
    if job.upgrade:
        upgrade = UPGRADES[job.upgrade]
        ui.text(f"Wins: {upgrade.title}", (area.x, y + 20), theme.LABEL, ink.gold)
        ui.text(upgrade.effect, (area.x, y + 37), theme.NOTE, ink.soft, limit=area.w)


_HANDLING: dict[Handling, str] = {"heavy": "heavy", "fragile": "fragile", "perishable": "spoils"}


def cargo_colour(job: CourierJob, ink: Palette) -> Colour:
    colours = {"heavy": ink.plan, "fragile": ink.ghost, "perishable": ink.path}
    return ink.danger if job.broken else colours.get(job.handling, ink.dim)


def errand(courier: Courier, job: CourierJob, frame: Frame, figures: Figures) -> str:
    """Where a job leads, in a few words."""
    rails, target = frame.readout.path.rails, job.objective.target
    name = rails.name(target.centre)
    height = figures.distance(job.radius - frame.options.altitudes * rails.radius(target.centre))
    match job.kind:
        case "circle":
            return f"Circle at {height}"
        case "apsis":
            high = isinstance(target, OrbitTarget) and target.apoapsis
            return f"{'Ap' if high else 'Pe'} to {height}"
        case "station":
            return f"Dock at {name}"
        case "dive":
            return f"Dive below {height}"
        case "moon":
            return f"Orbit {name}"
        case "landing":
            return f"Land on {name}"
        case "leave":
            return f"Escape to {rails.name(courier.planets[courier.visit + 1].body)}"
        case _:
            assert_never(job.kind)
