"""`csram compare`: runs several implementations of FrodoKEM on the same inputs."""

from typing import TYPE_CHECKING

import click

from csram.cli import kem_tables
from csram.cli.energy import energy_options
from csram.cli.kem_common import (
    IMPLEMENTATIONS_HELP,
    chosen_protection,
    generator_option,
    masked_option,
    measure,
    operation_option,
    resident_key_option,
    variant_option,
)
from csram.cli.options import json_option, simulation_options
from csram.cli.output import console, print_json
from csram.config import load_config
from csram.frodo.cases import Operation, make_cases
from csram.frodo.firmware import Target
from csram.frodo.implementations import IMPLEMENTATIONS, Implementation, find_implementation
from csram.frodo.kat import record_coins
from csram.frodo.protections import protected_cases
from csram.frodo.variants import Generator, Variant

if TYPE_CHECKING:
    from csram.synth.energy import Pricing


@click.command(epilog=IMPLEMENTATIONS_HELP)
@variant_option
@generator_option
@click.option(
    "--impl",
    "names",
    metavar="NAME|FILE.c",
    multiple=True,
    help="Implementation; may be repeated. By default, all that can run.",
)
@operation_option
@masked_option
@resident_key_option
@simulation_options
@energy_options
@json_option
def compare(
    *,
    variant: Variant,
    gen_a: Generator | None,
    names: tuple[str, ...],
    operations: tuple[Operation, ...],
    masked: bool,
    resident_key: bool,
    hw: str | None,
    line_bits: int | None,
    banks: int | None,
    ext: tuple[str, ...],
    sim: str,
    pricing: "Pricing | None",
    as_json: bool,
) -> None:
    """Compare implementations of FrodoKEM, on known-answer record 0."""
    variant = variant.with_generator(gen_a)
    protection = chosen_protection(masked, resident_key)
    implementations = _chosen(names, hw, ext, sim)
    if protection and not names:
        having = [each for each in implementations if each.name in protection.parts]
        implementations = having or implementations
    targets = [
        Target(
            variant, each, each.hardware(variant.generator, hw, line_bits, banks, ext), protection
        )
        for each in implementations
    ]
    coins = record_coins(variant)
    cases = make_cases(variant, coins, operations)
    runs = measure(targets, protected_cases(protection, variant, cases, coins.keygen), sim, pricing)
    if as_json:
        print_json({"schema": 1, "runs": [run.to_json() for run in runs]})
    else:
        console().print(kem_tables.comparison(runs))


def _chosen(
    names: tuple[str, ...], hw: str | None, ext: tuple[str, ...], sim: str
) -> list[Implementation]:
    if names:
        return list({each.name: each for each in map(find_implementation, names)}.values())
    if hw is None:
        # Spike does not know the CORE-V instructions.
        return [
            each for each in IMPLEMENTATIONS if sim != "spike" or "corev" not in each.extensions
        ]
    config = load_config(hw, ext=ext)
    return [each for each in IMPLEMENTATIONS if not each.missing_extensions(config)]
