"""The leapfrog beside REBOUND's, on the same bodies in the same run."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

from game.orbit import Simulation

STEPS = {3: 200_000, 256: 400, 1024: 30, 4096: 3}
DT, SOFTENING = 1e-4, 0.01
ROUNDS = 9


def best_times(runs: list[Callable[[], object]]) -> list[float]:
    """Each run's least wall time. They take turns, so that a busy spell falls on all alike."""
    best = [float("inf")] * len(runs)
    for _ in range(ROUNDS):
        for index, run in enumerate(runs):
            start = time.perf_counter()
            run()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def main() -> None:
    import rebound

    print(f"Leapfrog beside REBOUND {rebound.__version__}: µs a step, best of {ROUNDS}")
    print(f"{'bodies':>7}{'REBOUND':>11}{'1 core':>11}{'ratio':>7}{'2 cores':>11}{'ratio':>7}")
    for bodies, steps in STEPS.items():
        positions, velocities = np.random.default_rng(bodies).normal(size=(2, bodies, 3))
        one = Simulation(np.full(bodies, 1 / bodies), positions, velocities / 3, 1, SOFTENING)
        two = one.copy()
        one.threads, two.threads = 1, 2
        peer = rebound.Simulation()
        peer.integrator, peer.dt, peer.softening = "leapfrog", DT, SOFTENING
        for (x, y, z), (vx, vy, vz) in zip(one.positions, one.velocities, strict=True):
            peer.add(m=1 / bodies, x=x, y=y, z=z, vx=vx, vy=vy, vz=vz)

        runs = [partial(peer.steps, steps), *(partial(s.step, DT, steps) for s in (one, two))]
        theirs, *ours = (seconds / steps * 1e6 for seconds in best_times(runs))
        cells = "".join(f"{each:>11.3f}{theirs / each:>7.1f}" for each in ours)
        print(f"{bodies:>7}{theirs:>11.3f}{cells}")


if __name__ == "__main__":
    main()
