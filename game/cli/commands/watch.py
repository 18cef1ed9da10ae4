"""`watch`: the replay viewer, or a GIF of a replay."""

import math
from pathlib import Path

import click

from game.cli import options

_MOST_FRAMES = 5_000
_LINGER = 1.0  # s on the last picture
_SECONDS = click.FloatRange(0, 1e6)


@click.command()
@click.argument("file", metavar="REPLAY", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--gif",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a GIF instead, with no window. The options below are for it.",
)
@click.option("--size", metavar="WxH", default="960x540", show_default=True, callback=options.size)
@click.option("--start", type=_SECONDS, default=0, help="Seconds on the run timer.")
@click.option("--end", type=_SECONDS, help="Seconds on the run timer. [default: the run's end]")
@click.option("--speed", type=click.FloatRange(0.01, 1e4), default=1, help="Times real time.")
@click.option("--hud/--no-hud", default=True, help="Show the instruments.")
def command(
    file: Path,
    gif: Path | None,
    size: tuple[int, int],
    start: float,
    end: float | None,
    speed: float,
    hud: bool,
) -> None:
    """Watch a replay, or make a GIF of it."""
    from game.runs.replay import read_replay

    replay = read_replay(file)
    level = replay.load_level()
    if gif is None:
        from game.app.launch import launch

        launch(replay)
        return

    from game.app.runs.replay_view import GIF_FPS, ReplayView, write_clip
    from game.errors import UserError
    from game.files.jsonc import printable
    from game.render.flight.frame import Options
    from game.sim.components import TICKS_PER_SECOND

    if gif.suffix.lower() != ".gif":
        raise click.BadParameter("end its name with .gif.", param_hint="--gif")
    length = replay.result.seconds
    end = length if end is None or end > length else end
    seconds, to_the_end = (end - start) / speed, end == length
    if not seconds >= 0:
        raise click.BadParameter(
            f"--start must come before --end, and within the run's {length:.2f} s."
        )
    frames = math.ceil((seconds + _LINGER * to_the_end) * GIF_FPS) + 1
    if frames > _MOST_FRAMES:
        raise UserError(
            f"That clip has {frames:,} frames, and the limit is {_MOST_FRAMES:,}. "
            "Shorten it with --start and --end, or raise --speed."
        )
    showing = ReplayView(replay, level, patient=True)
    showing.go_to(start * TICKS_PER_SECOND)
    write_clip(showing, gif, size, frames, speed, Options(hud=hud))
    if showing.playback.departed or showing.playback.stalled:
        click.echo("The replay does not verify, so it was played from its checkpoints.", err=True)
    click.echo(f"Wrote {printable(str(gif))}")
