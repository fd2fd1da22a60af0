"""What the charts share: their look, their axes, and their form as SVG."""

import io
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from csram.support.table import printable

WIDTH_INCHES = 9.0
PAPER, INK, MUTED, GRID = "#ffffff", "#1f2328", "#59636e", "#d8dee4"
_ON_DARK = {PAPER: "#0d1117", INK: "#e6edf3", MUTED: "#9da7b3", GRID: "#30363d"}
# After Okabe and Ito: told apart by colour-blind readers, and legible on either background.
PALETTE = ("#2f81d6", "#e69f00", "#1fa37c", "#cc79a7", "#56b4e9", "#8c959f", "#d55e00", "#8f6fe0")
_LONGEST_LABEL, _LONGEST_SUBJECT = 42, 34
# The ticks in each decade, for an axis that spans more than this factor.
_TICKS = ((300, (1,)), (16, (1, 2, 5)), (5, (1, 2, 3, 5, 7)), (0, range(1, 10)))

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "csram",
    "text.parse_math": False,  # a $ in a user's name is a dollar sign
    # Laid out in the font that matplotlib ships, which is wider than those that draw it.
    "font.family": "DejaVu Sans",
    "font.size": 9,
    "figure.facecolor": PAPER,
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.12,
    "axes.facecolor": "none",
    "axes.edgecolor": GRID,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.labelcolor": MUTED,
    "text.color": INK,
    "grid.color": GRID,
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    **{f"{axis}tick.{kind}.size": 0 for axis in "xy" for kind in ("major", "minor")},
    **{f"{axis}tick.color": MUTED for axis in "xy"},
}
_FONTS = "-apple-system,'Segoe UI',Helvetica,Arial,sans-serif"


_drawing = threading.RLock()  # matplotlib has one style for all threads


@dataclass(frozen=True)
class Chart:
    description: str
    svg: str
    narrow: bool = False  # it fits a phone, and the page sets two side by side


@contextmanager
def canvas(height_inches: float, width_inches: float = WIDTH_INCHES) -> Iterator[Figure]:
    """Draw on the figure, and call `finish`, inside this context."""
    with _drawing, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the reader's fonts draw the text, not ours
        yield Figure(figsize=(width_inches, height_inches))


def finish(figure: Figure, description: str) -> Chart:
    """The SVG paints its own background, and follows a dark theme, so it is legible on any page."""
    text = io.StringIO()
    figure.savefig(
        text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    svg = text.getvalue()
    svg = re.sub(r"<[^>]+>", _shorten_tag, svg[svg.index("<svg") :])
    svg = re.sub(r">\s+<", "><", svg).replace("</g><g", "</g>\n<g")
    dark = "".join(
        f'[style*="{paint}: {light}"]{{{paint}:{dark}!important}}'
        for light, dark in _ON_DARK.items()
        for paint in ("fill", "stroke")
    )
    style = f"text{{font-family:{_FONTS}}}@media(prefers-color-scheme:dark){{{dark}}}"
    svg = svg.replace("</style>", f"{style}</style>", 1)
    return Chart(description, svg, narrow=figure.get_figwidth() < WIDTH_INCHES)


def _shorten_tag(tag: re.Match[str]) -> str:
    text = re.sub(r"(\.\d\d)\d+", r"\1", " ".join(tag[0].split()))
    text = re.sub(r' transform="rotate\(-?0 [^"]*"|font-family: [^;"]*(; )?', "", text)
    return re.sub(r'^<g id="[^"]*"', "<g", text)


def short(label: str, longest: int = _LONGEST_LABEL) -> str:
    """A long name, such as a path, keeps its two ends."""
    label, half = printable(label), longest // 2
    return label if len(label) <= longest else f"{label[:half]}…{label[1 - half :]}"


def subject(variant: str, operation: str | None) -> str:
    """A title that fits a narrow chart."""
    name = short(operation or "", _LONGEST_SUBJECT // 2)
    return f"{short(variant, _LONGEST_SUBJECT - len(name))} {name}".strip()


def write_beside(axes: Axes, text: str, x: float, y: float, colour: str = MUTED) -> None:
    axes.annotate(text, (x, y), (8, -0.5), textcoords="offset points", va="center", color=colour)


def compact(value: float, _position: object = None) -> str:
    for size, prefix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= size:
            return f"{value / size:g}{prefix}"
    return f"{value:g}"


def label_decades(axis: Axis) -> None:
    """Ticks for a logarithmic axis whose limits are set: closer ones where it spans less."""
    least, most = sorted(axis.get_view_interval())
    steps = next(steps for span, steps in _TICKS if most / least > span)
    axis.set_major_locator(LogLocator(subs=tuple(steps)))
    axis.set_major_formatter(FuncFormatter(compact))
    axis.set_minor_formatter(NullFormatter())
