"""`watch`: the replay viewer, or a GIF or video of a replay."""

from pathlib import Path

import click

from game.cli import options

_MOST_FRAMES = {"--gif": 5_000, "--video": 216_000}
_LINGER = 1.0  # s on the last picture
_SECONDS = click.FloatRange(0, 1e6)
_OUTPUT = click.Path(dir_okay=False, path_type=Path)


def _size(context: click.Context, option: click.Parameter, value: str | None) -> object:
    return None if value is None else options.size(context, option, value)


@click.command()
@click.argument("file", metavar="REPLAY", type=click.Path(path_type=Path, readable=False))
@click.option("--gif", type=_OUTPUT, help="Write a GIF instead, with no window.")
@click.option("--video", type=_OUTPUT, help="Write an MP4 with sound instead. It needs ffmpeg.")
@click.option("--size", metavar="WxH", callback=_size, help="[default: 960x540; video: 1280x720]")
@click.option("--start", type=_SECONDS, default=0, help="Seconds on the run timer.")
@click.option("--end", type=_SECONDS, help="Seconds on the run timer. [default: the run's end]")
@click.option("--speed", type=click.FloatRange(0.01, 1e4), default=1, help="Times real time.")
@click.option("--hud/--no-hud", default=True, help="Show the instruments.")
def command(
    file: Path,
    gif: Path | None,
    video: Path | None,
    size: tuple[int, int] | None,
    start: float,
    end: float | None,
    speed: float,
    hud: bool,
) -> None:
    """Watch a replay, or make a GIF or a video of it. The options are for those."""
    from game.runs.replay import read_replay

    replay = read_replay(file)
    level = replay.load_level()
    if (output := gif or video) is None:
        from game.app.launch import launch

        launch(replay)
        return

    from game.app.clips.film import GIF_FPS, ReplayFilm, write_gif
    from game.app.clips.video import VIDEO_FPS, write_video
    from game.app.runs.replay_view import ReplayView
    from game.errors import UserError
    from game.files.jsonc import printable
    from game.render.flight.frame import Options
    from game.sim.components import TICKS_PER_SECOND

    size = size or ((960, 540) if gif else (1280, 720))
    option = _check_output(gif, video, size)
    length = replay.result.seconds
    end = length if end is None or end > length else end
    if not (seconds := (end - start) / speed) >= 0:
        raise click.BadParameter(
            f"--start must come before --end, and within the run's {length:.2f} s."
        )
    showing = ReplayView(replay, level, patient=True)
    film = ReplayFilm(showing, size, seconds + _LINGER * (end == length), speed, Options(hud=hud))
    if (frames := film.length(GIF_FPS if gif else VIDEO_FPS)) > _MOST_FRAMES[option]:
        raise UserError(
            f"That clip has {frames:,} frames, and the limit is {_MOST_FRAMES[option]:,}. "
            "Shorten it with --start and --end, or raise --speed."
        )
    showing.go_to(start * TICKS_PER_SECOND)
    (write_gif if gif else write_video)(film, output)
    if showing.playback.departed or showing.playback.stalled:
        click.echo("The replay does not verify, so it was played from its checkpoints.", err=True)
    click.echo(f"Wrote {printable(str(output))}")


def _check_output(gif: Path | None, video: Path | None, size: tuple[int, int]) -> str:
    """Gives the option that was used."""
    if gif and video:
        raise click.UsageError("Give --gif or --video, not both.")
    for path, option, suffix in ((gif, "--gif", ".gif"), (video, "--video", ".mp4")):
        if path and path.suffix.lower() != suffix:
            raise click.BadParameter(f"end its name with {suffix}.", param_hint=option)
    if video and (size[0] % 2 or size[1] % 2):
        raise click.BadParameter("a video's width and height are even.", param_hint="--size")
    return "--gif" if gif else "--video"
