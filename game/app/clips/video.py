"""A replay as an MP4 with sound, through ffmpeg."""

import contextlib
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import pygame

from game.app.clips.film import ReplayFilm
from game.app.clips.soundtrack import Soundtrack
from game.errors import UserError
from game.files import jsonc, storage

VIDEO_FPS = 60

# H.264 in the colours and the layout that every player and site takes.
_PICTURE = (
    "-vf scale=out_color_matrix=bt709,format=yuv420p -c:v libx264 -preset veryfast -crf 18 "
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 silent.mp4"
)
_MUX = "-i silent.mp4 -i sound.wav -c:v copy -c:a aac -b:a 128k -movflags +faststart whole.mp4"


def find_ffmpeg() -> str:
    """Raises UserError, which says what to install."""
    if found := shutil.which("ffmpeg"):
        return found
    with contextlib.suppress(ImportError, RuntimeError):
        import imageio_ffmpeg

        return str(imageio_ffmpeg.get_ffmpeg_exe())
    raise UserError(
        "A video needs ffmpeg. Install it from your system's packages, or run "
        '`pip install "twoburn[video]"`. --gif needs nothing more.'
    )


def write_video(film: ReplayFilm, path: Path) -> None:
    """Raises UserError, and leaves what was there, if it cannot be made."""
    ffmpeg, sound = find_ffmpeg(), Soundtrack(film.showing.playback, VIDEO_FPS)

    def frames() -> Iterator[bytes]:
        for frame in film.frames(VIDEO_FPS):
            sound.listen(film.showing.throttle)
            yield pygame.image.tobytes(frame, "BGRA")

    source = f"-f rawvideo -pix_fmt bgr0 -s {film.size[0]}x{film.size[1]} -r {VIDEO_FPS} -i -"
    # ffmpeg sees only names of our own, so none can pass for an option or an address.
    with storage.output(path) as file, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _run(ffmpeg, f"{source} {_PICTURE}", folder, frames())
        sound.write(folder / "sound.wav")
        _run(ffmpeg, _MUX, folder)
        with (folder / "whole.mp4").open("rb") as whole:
            shutil.copyfileobj(whole, file)


def _run(ffmpeg: str, arguments: str, folder: Path, feed: Iterable[bytes] = ()) -> None:
    command, log = [ffmpeg, "-loglevel", "error", *arguments.split()], folder / "log"
    with log.open("wb") as errors:
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stderr=errors)
        with contextlib.suppress(BrokenPipeError), process:
            for data in feed:
                assert process.stdin
                process.stdin.write(data)
    if process.wait():
        said = jsonc.plain(log.read_text(encoding="utf-8", errors="replace"))[-300:]
        raise UserError(f"ffmpeg could not make the video. It needs libx264 and aac. {said}")
