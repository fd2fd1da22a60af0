"""`csram synth`: what a C-SRAM costs in area, power and delay, alone or against another."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from csram import tools
from csram.cli.options import extension_option, json_option, size_options, technology_options
from csram.cli.output import print_json
from csram.cli.progress import Task, run_tasks
from csram.config import DEFAULT_CONFIG, HardwareConfig, load_config
from csram.errors import InputError

if TYPE_CHECKING:
    from csram.synth.blocks import Flow
    from csram.synth.survey import Priced

_MEASURES = {"sharing": "share_multipliers", "isolation": "isolate_operands"}


@click.command()
@click.option("--hw", default=DEFAULT_CONFIG, metavar="NAME|FILE", help="The design to price.")
@click.option("--against", metavar="NAME|FILE", help="A design to compare it with.")
@size_options
@extension_option
@technology_options
@click.option("--wire-load", metavar="NAME", help="Time under another of the library's models.")
@click.option(
    "--remaps",
    type=click.IntRange(0, 16),
    default=2,
    show_default=True,
    help="In a comparison, further mappings in shuffled order, to measure the flow's noise.",
)
@click.option(
    "--without",
    type=click.Choice([*_MEASURES, "gating"], case_sensitive=False),
    multiple=True,
    help="Leave multiplier sharing, operand isolation or clock gating out of both designs.",
)
@click.option("--fpga", is_flag=True, help="Add Artix-7 resource estimates.")
@json_option
def synth(
    hw: str,
    against: str | None,
    line_bits: int | None,
    banks: int | None,
    ext: tuple[str, ...],
    tech: str | None,
    download: bool,
    clock_ns: float | None,
    wire_load: str | None,
    remaps: int,
    without: tuple[str, ...],
    fpga: bool,
    as_json: bool,
) -> None:
    """Synthesize a C-SRAM, and report its area, its power and the clock of its SoC.

    --ext adds to --hw alone, so `--ext DIR --hw H --against H` prices that extension.
    """
    # The Liberty parser is slow to import, and the other commands start without it.
    from csram.cli.synth_tables import print_survey
    from csram.synth.cost import Flow, load_technology
    from csram.synth.survey import Survey

    if hw == against and not ext:
        raise InputError(f"--hw and --against are both {hw}")
    switches: dict[str, Any] = {_MEASURES[name]: False for name in without if name in _MEASURES}
    configs = {
        "+".join((given, *added)): replace(load_config(given, line_bits, banks, added), **switches)
        for given, added in ((against, ()), (hw, ext))
        if given is not None
    }
    # A file made by `csram config` keeps its source's name; such designs go by their arguments.
    if len({config.name for config in configs.values()}) == len(configs):
        configs = {config.name: config for config in configs.values()}
    technology = load_technology(tech, download).with_wire_load(wire_load)
    flow = Flow(technology, gate_clocks="gating" not in without)
    for tool in ("sta", "verilator"):
        tools.require(tool)

    survey = Survey(flow, _price_all(configs, flow, remaps if against else 0, fpga), clock_ns)
    if as_json:
        print_json(survey.to_json())
    else:
        print_survey(survey)


def _price_all(
    configs: dict[str, HardwareConfig], flow: "Flow", remaps: int, fpga: bool
) -> dict[str, "Priced"]:
    from csram.synth.cost import price, price_soc
    from csram.synth.fpga import estimate_core, estimate_csram
    from csram.synth.survey import Priced

    steps: dict[str, Any] = {"C-SRAM": lambda config: price(config, flow)}
    steps["SoC"] = lambda config: price_soc(config, flow)
    orderings = {f"remap {n}": replace(flow, ordering=n) for n in range(1, remaps + 1)}
    steps |= {step: partial(price, flow=shuffled) for step, shuffled in orderings.items()}
    parts = {"csram": estimate_csram, "core": estimate_core} if fpga else {}
    steps |= {f"Artix-7 {part}": estimate for part, estimate in parts.items()}

    jobs = [(name, step) for step in steps for name in configs]

    def task(name: str, step: str) -> Task[Any]:
        return Task(f"{name}: {step}", lambda _: steps[step](configs[name]))

    done = dict(zip(jobs, run_tasks([task(*job) for job in jobs]), strict=True))
    return {
        name: Priced(
            cost=done[name, "C-SRAM"],
            remaps=tuple(done[name, step] for step in orderings),
            soc=done[name, "SoC"],
            fpga={part: done[name, f"Artix-7 {part}"] for part in parts},
        )
        for name in configs
    }
