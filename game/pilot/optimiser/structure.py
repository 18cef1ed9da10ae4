"""Changes which legs a flight has: adds the presses that would pay, and drops the idle ones."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from game.orbit.kepler import period_of
from game.orbit.vectors import dot, norm
from game.pilot.optimiser.keys import BURNS, COAST, SHORTEST, neighbours, pressed
from game.pilot.optimiser.legs import KeyLeg, KeyLegs, halves, merged, spliced, without
from game.pilot.optimiser.model import Model, Trial
from game.pilot.optimiser.tuning import Tuner
from game.sim.command import Command

_PROBE = 1e-4  # base ticks of a trial press
_WORTH_ADDING = 0.004  # what a press must save, for each tick that it lasts
_WORTH_A_ROUND = 1e-3  # of the cost
_WORTH_A_LEG = 2e-4
_MOST_ADDED = 3  # at a time
_CUT_FROM = 24  # base ticks: a shorter leg is not cut to make room for a press
_STEPS = 25  # of tuning between changes
# For each try at a repair, the shares of a coast at which a correction may come.
REPAIRS = ((0.002, 0.4, 0.85), (0.4, 0.7), (0.85,), (0.95,), (0.99,))
_AXES = (pressed(1, 0, 0), pressed(0, 1, 0), pressed(0, 0, 1))
_BOTH_WAYS = (*_AXES, pressed(-1, 0, 0), pressed(0, -1, 0), pressed(0, 0, -1))


def refined(model: Model, trial: Trial) -> Trial:
    """Tune, and add presses for as long as they pay."""
    best = pruned(model, Tuner(model, simplified(model, trial)).run(_STEPS))
    idle = 0
    for grow in cycle((_widened, _corrected, _with_presses)):
        if idle == 3 or not best.wins or model.tired:
            break
        trial = pruned(model, Tuner(model, grow(model, best)).run(_STEPS))
        idle = 0 if trial.wins and trial.cost < best.cost * (1 - _WORTH_A_ROUND) else idle + 1
        added = len(trial.legs) - len(best.legs)
        if trial.wins and trial.cost < best.cost * (1 - _WORTH_A_LEG * added):
            best = trial
    return simplified(model, best)


def pruned(model: Model, trial: Trial) -> Trial:
    """Without the legs that have shrunk to nothing."""
    legs = trial.legs
    for number in reversed(range(len(legs))):
        if legs[number].held is None and legs[number].length < 1e-3 * (not legs[number].least):
            legs = without(legs, number)
    lean = model.fly(merged(legs), trial)
    return lean if lean and lean.wins >= trial.wins else trial


def simplified(model: Model, trial: Trial) -> Trial:
    """Without the brief presses beside longer ones, if it wins at about the same cost."""
    legs = trial.legs
    for number in reversed(range(len(legs) - 1)):
        leg = legs[number]
        beside = [at for at in (number - 1, number + 1) if at >= 0 and legs[at].burns]
        longest = max(beside, key=lambda at: legs[at].length, default=number)
        if leg.burns and leg.length < min(SHORTEST / 2, legs[longest].length / 8):
            gain = leg.length * dot(leg.command.thrust(1.0), legs[longest].command.thrust(1.0))
            heir = replace(legs[longest], length=legs[longest].length + gain)
            legs = without(spliced(legs, longest, heir), number)
    if legs == trial.legs or (start := model.fly(merged(legs), trial)) is None:
        return trial
    lean = Tuner(model, start, trial).to_a_win(6)
    return lean if lean.wins and lean.cost < 1.005 * trial.cost else trial


def repaired(model: Model, trial: Trial, like: Trial, tries: int = 0) -> Trial:
    """A flight that misses, with a correction added: at once, or some way along a coast.

    The earliest is the cheapest, but may be too slight for keys. So after `tries` it comes later.
    """
    first = next(
        at for at, leg in enumerate(trial.legs) if leg.held is None or leg is trial.legs[-1]
    )
    options = [spliced(trial.legs, first, *_any_way(model), trial.legs[first])] * (not tries)
    options += filter(None, (_with_midcourse(model, trial, share) for share in REPAIRS[tries]))
    starts = filter(None, (model.fly(legs, trial) for legs in options))
    mended = [pruned(model, Tuner(model, start, like).run(8, 3e-4)) for start in starts]
    return min([trial, *mended], key=lambda option: option.rank)


def variations(model: Model, trial: Trial) -> Iterator[KeyLegs]:
    """Flights of another shape, which no small change leads to."""
    legs = trial.legs
    for number, (leg, arc) in enumerate(zip(legs[:-1], trial.arcs, strict=False)):
        primary, state = arc.path.state((arc.start + arc.end) / 2)
        lap = period_of(*state, model.rails.mu(primary) or 1e-300) / model.tick
        if model.aim == "fast" and not leg.burns:
            if leg.length > lap:
                yield spliced(legs, number, replace(leg, length=leg.length - lap))
            if number == 0 or not leg.waypoints:
                yield merged(without(legs, number))
        elif model.aim == "cheap" and leg.command in BURNS and leg.length > lap / 30:
            early, late = halves(leg, 0.5)  # Two short burns lose less to gravity than a long one.
            yield spliced(legs, number, early, KeyLeg(COAST, lap - leg.length / 2), late)


def _any_way(model: Model) -> list[KeyLeg]:
    return [KeyLeg(command, 0.0) for command in _BOTH_WAYS if not (model.flat and command.normal)]


def _with_midcourse(model: Model, trial: Trial, share: float) -> KeyLegs | None:
    """With legs of no length for a correction, some way along the longest free coast."""
    legs = trial.legs
    if not (coasts := [at for at, leg in enumerate(legs) if leg.held is None and not leg.burns]):
        return None
    longest = max(coasts, key=lambda at: legs[at].length)
    early, late = halves(legs[longest], share)
    return spliced(legs, longest, early, *_any_way(model), late)


def _corrected(model: Model, trial: Trial) -> Trial:
    legs = _with_midcourse(model, trial, 0.4)
    return (legs and model.fly(legs, trial)) or trial


def _widened(model: Model, trial: Trial) -> Trial:
    """With legs of no length after each burn, for each key that could be added to it or let go."""
    legs = trial.legs[-1:]
    for leg in reversed(trial.legs[:-1]):
        if leg.burns and not (legs[0].burns or leg.command.surface):
            others = (
                other for other in neighbours(leg.command) if not (model.flat and other.normal)
            )
            legs = (*(KeyLeg(other, 0.0) for other in others), *legs)
        legs = (leg, *legs)
    return model.fly(legs, trial) or trial


def _with_presses(model: Model, trial: Trial) -> Trial:
    """With legs of no length where the multipliers say that a press would pay most.

    This is Lawden's primer vector test, for the directions that keys give.
    """
    tuner = Tuner(model, trial)
    trial = tuner.run(3)
    legs: KeyLegs = ()
    for leg in trial.legs:
        cut = leg.held is None and leg.length > _CUT_FROM and (leg.burns or model.aim == "cheap")
        legs += halves(leg, 0.5) if cut else (leg,)
    if (whole := model.fly(legs, trial)) is None:
        return trial
    offers = [
        (*offer, at)
        for at in range(len(legs))
        if (legs[at].held is None or at == len(legs) - 1)
        and (offer := _best_press(model, tuner, whole, at))[0] < -_WORTH_ADDING
    ]
    for _, command, at in sorted(sorted(offers)[:_MOST_ADDED], key=lambda offer: -offer[2]):
        legs = spliced(legs, at, KeyLeg(command, 0.0), legs[at])
    grown = model.fly(merged(legs), trial)
    return grown or trial


def _best_press(model: Model, tuner: Tuner, trial: Trial, at: int) -> tuple[float, Command]:
    """What a tick of the best keys before leg `at` would add to the cost, and those keys."""

    def price(command: Command) -> float:
        probed = model.fly(spliced(trial.legs, at, KeyLeg(command, _PROBE), trial.legs[at]), trial)
        if probed is None:
            return 1e9
        return (tuner.lagrangian(probed) - tuner.lagrangian(trial)) / _PROBE

    forward, outward, upward, backward = map(price, _BOTH_WAYS[:4])
    lit = (forward + backward) / 2  # the part that does not depend on the direction
    primer = (forward - lit, outward - lit, upward - lit)
    beside = [leg.command for leg in trial.legs[max(at - 1, 0) : at + 1] if leg.held is None]
    offers = []
    for command in BURNS:
        thrust = command.thrust(1.0)
        fuel = norm(thrust) if model.aim == "cheap" else 1.0
        offers.append((lit + fuel - 1 + dot(primer, thrust), command))
    if COAST not in beside and at < len(trial.legs) - 1:
        offers.append((price(COAST), COAST))
    return min(offer for offer in offers if offer[1] not in beside)
