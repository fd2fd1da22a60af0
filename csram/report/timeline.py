"""When each unit was at work, from the start of an operation to its end."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from csram.report import chart
from csram.report.views import View
from csram.sim.timeline import Timeline

_LANE_INCHES = 0.24
_PANEL_INCHES = 0.72  # a title and the ticks
_FULL_HEIGHT = 0.86  # of a lane
_NAMES = {"cpu": "CPU", "alu": "ALU", "keccak": "Keccak", "aes": "AES"}


def timeline_chart(view: View) -> chart.Chart | None:
    """Only the runs that used the C-SRAM."""
    panels = [
        (entry.label, each.cycles, each.timeline)
        for entry in view.entries
        if (each := entry.measured).cycles and each.csram_instructions
        if each.timeline and each.timeline.busy_cycles
    ]
    if not panels:
        return None
    units = dict.fromkeys(unit for *_, timeline in panels for unit in timeline.busy_cycles)
    colours = dict(zip(units, cycle(chart.PALETTE)))
    lanes = [len(timeline.busy_cycles) for *_, timeline in panels]

    with chart.canvas(0.1 + _PANEL_INCHES * len(panels) + _LANE_INCHES * sum(lanes)) as figure:
        column = figure.subplots(len(panels), squeeze=False, height_ratios=lanes)[:, 0]
        for axes, (label, cycles, timeline) in zip(column, panels, strict=True):
            axes.set_title(f"{chart.short(label)}: {cycles:,} cycles of {chart.short(view.topic)}")
            _draw_lanes(axes, cycles, timeline, colours)
        return chart.finish(figure, f"The share of cycles that each unit worked, over {view.topic}")


def _draw_lanes(axes: Axes, cycles: int, timeline: Timeline, colours: Mapping[str, str]) -> None:
    units = timeline.busy_cycles
    for lane, (unit, busy) in enumerate(units.items()):
        edges = np.minimum(np.arange(len(busy) + 1) * timeline.bin_cycles, cycles)
        # Whole percents let neighbouring bins merge, which keeps the drawing small.
        shares = np.round(np.array(busy) / np.maximum(np.diff(edges), 1), 2)
        starts = np.flatnonzero(np.diff(shares, prepend=-1))
        tops, steps = _FULL_HEIGHT * shares[starts] - lane, [*edges[starts], cycles]
        axes.barh(-lane, cycles, _FULL_HEIGHT, align="edge", color=chart.GRID, alpha=0.35)
        axes.stairs(tops, steps, baseline=-lane, fill=True, color=colours[unit], zorder=2)
        middle = _FULL_HEIGHT / 2 - lane
        chart.write_beside(axes, f"{sum(busy) / cycles:.0%}", cycles, middle)
    middles = [_FULL_HEIGHT / 2 - lane for lane in range(len(units))]
    axes.set_yticks(middles, [chart.short(_NAMES.get(unit, unit)) for unit in units])
    axes.set(xlim=(0, cycles), ylim=(1 - len(units), _FULL_HEIGHT))
    axes.xaxis.set_major_formatter(FuncFormatter(chart.compact))
    axes.spines[:].set_visible(False)
