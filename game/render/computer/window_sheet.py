"""The sheet around the porkchop plot: its title, and the figures of one cell."""

import math

import pygame
from pygame import FRect

from game.pilot.computer.porkchop import Cell, Porkchop
from game.render.computer.chart import PorkchopChart
from game.render.ui import theme
from game.render.ui.backdrop import backdrop
from game.render.ui.figures import NONE, Figures
from game.render.widgets import Ui

_SIZE = (1180, 664)
_PICTURE = (1600, 900)


def layout(ui: Ui) -> tuple[FRect, FRect, FRect]:
    """The whole panel, the plot, and the column of figures beside it."""
    panel = FRect((0, 0), _SIZE).move_to(center=ui.rect.center)
    area = FRect(panel.x + 88, panel.y + 100, 770, 456)
    return panel, area, FRect(area.right + 32, area.y, 258, area.h)


def draw_sheet(ui: Ui, chart: PorkchopChart, cell: Cell, figures: Figures) -> None:
    (panel, area, side), palette = layout(ui), ui.palette
    plot, readout, arrival = chart.plot, chart.plot.trip.readout, chart.plot.trip.arrival
    ui.surface.blit(backdrop(ui.size), (0, 0))
    ui.box(panel, palette.panel, palette.border)
    title = f"Transfer windows to {readout.path.rails.name(arrival.body)}"
    ui.text(title, (panel.x + 32, panel.y + 42), theme.HEADING, limit=panel.w - 64)
    chart.draw(ui, area, cell)
    stays = arrival.speed < math.inf
    rows = (
        ("Leave in", figures.duration(plot.departures[cell[0]] - readout.time)),
        ("Time of flight", figures.duration(plot.flights[cell[1]])),
        ("Burn to leave", figures.speed(plot.leaving[cell])),
        ("Burn to stay", figures.speed(plot.arriving[cell]) if stays else NONE),
        ("In the tank", figures.speed(readout.delta_v_left)),
    )
    ui.text("Δv IN ALL", (side.x, side.y + 8), theme.CAPTION, palette.dim)
    colour = palette.target if plot.total[cell] <= readout.delta_v_left else palette.danger
    ui.text(figures.speed(plot.total[cell]), (side.x, side.y + 38), theme.FIGURE_LARGE, colour)
    for line, (name, value) in enumerate(rows):
        y = side.y + 88 + 32 * line
        ui.text(name, (side.x, y), theme.BODY, palette.soft)
        ui.text(value, (side.right, y), theme.FIGURE, align="right")
    note = "Bright is cheap. Grey needs more fuel than you have. The dot is the cheapest."
    ui.paragraph(note, FRect(side.x, side.bottom - 112, side.w, 66), theme.SMALL, palette.dim)
    chart.draw_key(ui, FRect(side.x, side.bottom - 36, side.w, 12))


def picture_of(plot: Porkchop, si: bool) -> pygame.Surface:
    """The sheet at the cheapest cell, with no window."""
    surface, figures = pygame.Surface(_PICTURE), Figures(si)
    chart = PorkchopChart(plot, plot.trip.readout.delta_v_left, figures)
    draw_sheet(Ui(surface, theme.theme_for(_PICTURE)), chart, chart.best, figures)
    return surface
