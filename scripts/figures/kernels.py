"""The chart and the tables of docs/results/kernels.md."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from csram.records.counts import Measurement
from csram.report import chart
from csram.support.resources import SOURCE_ROOT
from csram.support.table import Cell, Number, Table
from csram.synth.run_cost import RegionCost
from scripts.figures import lab

_WIDTHS = (8, 16, 32)
# How many results each kernel has, for a given W.
_RESULTS: dict[str, Callable[[int], int]] = {
    **dict.fromkeys(("xor", "add", "multiply"), lambda w: 10 * w),
    **dict.fromkeys(("relu", "leaky_relu"), lambda w: 16 * w),
    "matmul": lambda w: 8 * w,
    "conv": lambda w: 6 * (w - 2),
    "maxpool": lambda w: 8 * w // 2,
}
_MEASURES = {"cycles": "cycles", "time": "time_us", "energy": "total_uj"}
# The greatest gains in time and in energy in the abstract of Caon et al., IEEE TETC 13(3), 2025.
_PUBLISHED = {"NM-Caesar": (28.0, 25.0), "NM-Carus": (53.9, 35.6)}


class Version(NamedTuple):
    label: str
    hw: str
    region: str
    flags: tuple[str, ...] = ()


_PLAIN = Version("Plain, `-O2`", "plain", "plain")
_PLAIN_O3 = Version("Plain, `-O3`", "plain", "plain", ("--cflags=-O3",))
_TUNED = Version("Tuned RV32IMC", "plain", "cpu")
_COREV = Version("Tuned CORE-V", "corev", "cpu")
_IN_ARRAY = Version("In the array", "vector", "csram")
_WITH_COPIES = Version("RAM to RAM", "vector", "csram_copies")
_ON_CPU, _IN_MEMORY = (_PLAIN, _PLAIN_O3, _TUNED, _COREV), (_IN_ARRAY, _WITH_COPIES)
_VERSIONS = (*_ON_CPU, *_IN_MEMORY)


def _measured(
    kernel: str, version: Version, widths: Sequence[int], *flags: str
) -> list[Measurement]:
    program = str(SOURCE_ROOT / "examples/kernels" / f"{kernel}.c")
    bits = f"--define=BITS={','.join(map(str, widths))}"
    points = lab.sweep(program, f"--hw={version.hw}", bits, *version.flags, *flags)
    return [point.ops[version.region] for point in points]


def _cost(kernel: str, version: Version) -> RegionCost:
    lab.synthesized(version.hw)
    energy = _measured(kernel, version, [8], "--energy", "--tech", lab.TECH)[0].energy
    assert energy
    return energy


def _gain(kernel: str, version: Version, measure: str, *rivals: Version) -> float:
    """Over whichever rival does best by this measure."""
    ours, *theirs = (
        float(getattr(_cost(kernel, each), _MEASURES[measure])) for each in (version, *rivals)
    )
    return min(theirs) / ours


def kernel_gains() -> chart.Chart:
    rows, described = range(len(_RESULTS)), []
    costs()  # measured first, since other charts wait while this one is drawn
    with chart.canvas(4.2) as figure:
        panels = figure.subplots(1, len(_MEASURES), sharex=True, sharey=True)
        for axes, measure in zip(panels, _MEASURES, strict=True):
            axes.set(title=f"Gain in {measure}", xscale="log", xlim=(0.4, 100))
            axes.axvline(1, color=chart.MUTED, linewidth=1)
            axes.spines[:].set_visible(False)
            chart.label_decades(axes.xaxis)
            for version, shift, colour in zip(_IN_MEMORY, (-0.2, 0.2), chart.PALETTE, strict=False):
                gains = [_gain(kernel, version, measure, *_ON_CPU) for kernel in _RESULTS]
                places = [row + shift for row in rows]
                axes.hlines(places, 1, gains, color=colour, linewidth=1.2, alpha=0.4)
                axes.plot(gains, places, "o", color=colour, label=version.label)
                for gain, place in zip(gains, places, strict=True):
                    chart.write_beside(axes, f"{gain:#.3g}", max(gain, 1), place, chart.INK)
                described.append(
                    f"{version.label}, {measure}: {min(gains):.2f} to {max(gains):.2f}"
                )
        panels[0].set_yticks(rows, list(_RESULTS), color=chart.INK)
        panels[0].invert_yaxis()
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
        summary = "; ".join(described)
        return chart.finish(figure, f"Gains over the best CPU code at 8 bits. {summary}")


def costs() -> Table:
    def both(cost: RegionCost) -> Number:
        return Number(cost.time_us, f"{{:,.1f}} / {cost.total_uj:.2f}")

    rows: list[list[Cell]] = [
        [f"`{kernel}`", *(both(_cost(kernel, version)) for version in _VERSIONS)]
        for kernel in _RESULTS
    ]
    return Table(["us / uJ, at 8 bits", *(version.label for version in _VERSIONS)], rows)


def cycles() -> Table:
    rows: list[list[Cell]] = []
    for kernel, results in _RESULTS.items():
        for index, bits in enumerate(_WIDTHS):
            count = results(8192 // bits)
            each = {
                v: (_measured(kernel, v, _WIDTHS)[index].cycles or 0) / count for v in _VERSIONS
            }
            best = min(each[version] for version in _ON_CPU)
            rows.append(
                [
                    *(f"`{kernel}`", bits),
                    *(Number(each[version]) for version in _ON_CPU),
                    *(Number(each[v], f"{{:.3f}} ({best / each[v]:.1f}x)") for v in _IN_MEMORY),
                ]
            )
    return Table(["Kernel", "Bits", *(version.label for version in _VERSIONS)], rows)


def maxima() -> Table:
    def greatest(version: Version, measure: str, rivals: tuple[Version, ...]) -> Number:
        gain, kernel = max((_gain(k, version, measure, *rivals), k) for k in _RESULTS)
        return Number(gain, f"{{:.1f}} (`{kernel}`)")

    contests = {
        "the best CPU code": _ON_CPU,
        "tuned RV32IMC": (_TUNED,),
        "the plain loop, `-O3`": (_PLAIN_O3,),
        "the plain loop, `-O2`": (_PLAIN,),
    }
    rows: list[list[Cell]] = [
        [
            *(f"`vector`, {version.label.replace('In', 'in')}", "measured", against),
            *(greatest(version, measure, rivals) for measure in ("time", "energy")),
        ]
        for version in _IN_MEMORY
        for against, rivals in contests.items()
    ]
    rows += [
        [name, "published", "an RV32IMC core", *(Number(gain, "{:.1f}") for gain in gains)]
        for name, gains in _PUBLISHED.items()
    ]
    return Table(["Greatest gain of", "Figures", "Over", "In time", "In energy"], rows)
