"""Pilots that read only what the close-ups show, and change their keys five times a second."""

import math

REACTION = 12  # frames


def landing_keys(motion, to_pad=0.0, braking=2.0):
    """`to_pad` is to the right. `braking` is the deceleration that it counts on."""
    (across, up, _), height = motion.velocity, motion.offset[1]
    wanted = math.copysign(min(math.sqrt(0.5 * abs(to_pad)), abs(to_pad) / 5), to_pad)
    sink = min(2 + math.sqrt(braking * height), 2 + height / 3)
    if abs(to_pad) > 20 or abs(across) > 2:
        sink = min(sink, (height - 10) / (2 + abs(across) + math.sqrt(abs(to_pad))))
    keys = {"W"} if -up > sink else set()
    return keys | ({"AD"[wanted > across]} if abs(wanted - across) > 0.7 else set())


def docking_keys(motion):
    keys = set()
    for offset, speed, pair in zip(motion.offset, motion.velocity, ("AD", "SW", "EQ"), strict=True):
        error = -offset / 14 * min(motion.distance / 22, 1) - speed
        if abs(error) > 0.08 + motion.distance / 120:
            keys.add(pair[error > 0])
    return keys


def fly_by_hand(player, choose, seconds):
    """Until the mission ends, or the ship has come to rest on the ground."""
    held, flight = set(), player.flight
    for _ in range(seconds * 60 // REACTION):
        keys = choose(flight.cockpit.proximity.motion)
        for key in held - keys:
            player.release(key)
        for key in keys - held:
            player.hold(key)
        held = keys
        player.wait(REACTION)
        if flight.report or flight.cockpit.readout.landed:
            break
    for key in held:
        player.release(key)
    return flight.cockpit.readout
