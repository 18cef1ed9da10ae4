"""A month of Dailies, with the player's streak."""

import calendar
from collections.abc import Mapping
from datetime import date

from pygame import FRect

from game.modes.streak import Standing, longest_streak, streak
from game.render.ui import theme
from game.render.widgets import Ui

_HEAD, _FOOT, _TALLEST_ROW = 58, 96, 46


def draw_calendar(
    ui: Ui, area: FRect, days: Mapping[date, Standing], chosen: date, today: date
) -> dict[date, FRect]:
    """The weeks of the chosen day's month. Returns the cells of the days that have come."""
    ink, cells = ui.palette, {}
    weeks = calendar.Calendar().monthdatescalendar(chosen.year, chosen.month)
    width, height = area.w / 7, min((area.h - _HEAD - _FOOT) / 6, _TALLEST_ROW)
    ui.text(f"{chosen:%B %Y}", (area.centerx, area.y + 12), theme.STRONG, align="centre")
    for column, letter in enumerate("MTWTFSS"):
        at = (area.x + (column + 0.5) * width, area.y + 44)
        ui.text(letter, at, theme.CAPTION, ink.dim, "centre")
    for row, week in enumerate(weeks):
        for column, day in enumerate(week):
            cell = FRect(area.x + column * width, area.y + _HEAD + row * height, width, height)
            faint = day > today or day.month != chosen.month
            _draw_day(ui, cell.inflate(-5, -5), day, days.get(day), day == chosen, faint)
            if day == today != chosen and day not in days:
                ui.text("today", (cell.centerx, cell.bottom - 6), theme.NOTE, ink.path, "centre")
            if day <= today:
                cells[day] = cell
    y = area.y + _HEAD + 6 * height + 22
    for column, (name, count) in enumerate(
        (("STREAK", streak(days, today)), ("LONGEST", longest_streak(days)))
    ):
        x = area.x + area.w * (0.25 + 0.5 * column)
        ui.text(name, (x, y), theme.CAPTION, ink.dim, "centre")
        colour = ink.gold if count and not column else ink.text
        ui.text(f"{count} day{'s' * (count != 1)}", (x, y + 26), theme.TITLE, colour, "centre")
    note = "A streak counts the Dailies won on their own day."
    ui.text(note, (area.centerx, y + 60), theme.NOTE, ink.dim, "centre", area.w)
    return cells


def _draw_day(
    ui: Ui, cell: FRect, day: date, standing: Standing | None, chosen: bool, faint: bool
) -> None:
    """Filled if it was won on the day, outlined if later, and dotted if it was only tried."""
    ink, prompt = ui.palette, standing == "won on the day"
    if chosen:
        ui.box(cell.inflate(6, 6), ink.path, radius=10)
    if standing or chosen:
        border = ink.target if standing == "won later" else None
        ui.box(cell, ink.target if prompt else ink.raised, border, radius=8)
    colour = ink.panel if prompt else ink.faint if faint else ink.text
    ui.text(str(day.day), cell.center, theme.FIGURE, colour, "centre")
    if standing == "tried":
        ui.dot((cell.centerx, cell.bottom - 6), 2, ink.plan)
