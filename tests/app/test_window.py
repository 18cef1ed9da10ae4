"""The real game in its own process: on a virtual X display with real key events, and on none."""

import os
import re
import shutil
import subprocess
import sys
import time

import pytest

from tests.support import ROOT, run_json

PATIENCE = 240  # s; a cold cache on a busy machine. Nothing waits this long unless it has failed.


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


def without_display():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    return {name: value for name, value in os.environ.items() if name not in hidden}


class Desktop:
    def __init__(self, display):
        self.environment = without_display() | {
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
            "LC_ALL": "C.UTF-8",
        }
        self.game = None
        self.window = ""

    def run(self, *command):
        done = subprocess.run(command, env=self.environment, capture_output=True, timeout=PATIENCE)
        return done.stdout.decode().strip()

    def play(self, level):
        command = [sys.executable, ROOT / "main.py", "play", level]
        self.game = subprocess.Popen(command, env=self.environment)
        for _ in self.watching():
            if found := self.run("xdotool", "search", "--onlyvisible", "--class", "twoburn"):
                self.window = found.split()[-1]
                if "·" in self.title():
                    self.run("xdotool", "windowfocus", self.window)
                    return

    def title(self):
        return self.run("xdotool", "getwindowname", self.window)

    def watching(self):
        deadline = time.monotonic() + PATIENCE
        while self.game.poll() is None and time.monotonic() < deadline:
            yield
            time.sleep(0.02)
        pytest.fail(f"the game has stopped or is stuck, at {self.title()!r}")

    def wait_for(self, pattern):
        return next(t for _ in self.watching() if re.search(pattern, t := self.title()))


@pytest.fixture
def desktop():
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x600x24", "-noreset"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        desktop = Desktop(f":{int(server.stdout.readline())}")
        yield desktop
        if desktop.game:
            desktop.game.kill()
            desktop.game.wait()
        server.terminate()


@needs("Xvfb", "xdotool")
def test_real_keys_win_the_first_hohmann_transfer_and_its_replay_verifies(desktop, saves):
    """Does only what the prompt in the window's title says, and retries as a player would."""
    desktop.play("two-burns")
    obeyed = ""
    for _ in desktop.watching():
        title = desktop.title()
        if "Mission complete" in title:
            break
        if title != obeyed:
            obeyed = title
            burn = re.search(r"\b(?:[Hh]old|holding) ([WS])\b", title)
            desktop.run("xdotool", *(["keydown", burn[1].lower()] if burn else ["keyup", "w", "s"]))
            if re.search("Ship lost|Out of", title):
                desktop.run("xdotool", "key", "r")
            elif ". speeds time up" in title:
                desktop.run("xdotool", "key", "period")
    desktop.game.terminate()
    assert desktop.game.wait(PATIENCE) == 0
    reports = [run_json("verify", replay) for replay in saves.glob("replays/**/*.replay")]
    assert all(report["ok"] for report in reports)
    (won,) = (report for report in reports if report["outcome"] == "won")
    minutes, seconds = re.search(r"(\d+):(\d\d\.\d\d)$", title).groups()
    assert won["ticks"] == round(60 * (60 * int(minutes) + float(seconds)))
    assert (won["bundled_name"], won["pilot"], won["practice"]) == ("two-burns", "player", False)


@needs("Xvfb", "xdotool", "setxkbmap")
def test_keys_go_by_position_and_prompts_show_the_players_letters(desktop):
    desktop.run("setxkbmap", "fr")
    desktop.play("two-burns")
    desktop.wait_for(r"Hold Z\b")
    desktop.run("setxkbmap", "ru")
    waiting = desktop.wait_for(r"Hold Ц\b")
    desktop.run("xdotool", "keydown", "25")  # X's number for the key that is W in QWERTY.
    assert desktop.wait_for("[Ll]et go|[Rr]elease") != waiting


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_and_lists_what_needs_none():
    command = [sys.executable, ROOT / "main.py"]
    done = subprocess.run(command, env=without_display(), capture_output=True, timeout=PATIENCE)
    assert done.returncode == 1
    assert b"no display" in done.stderr
    assert b"fly, shot, check" in done.stderr
    assert b"Traceback" not in done.stderr
