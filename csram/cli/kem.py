"""`csram kem`: runs one implementation of a KEM."""

from pathlib import Path
from typing import Any

import click
from rich.console import Group
from rich.text import Text

from csram import api
from csram.cli.comparison_tables import single_run
from csram.cli.inspection import inspection_options, profile_tables
from csram.cli.options import (
    energy_options,
    json_option,
    simulation_options,
)
from csram.cli.output import console, print_json, showing_if_unsaved
from csram.cli.progress import could_be_fast, watching
from csram.cli.workload_options import (
    implementations_help,
    operation_option,
    own_options,
    variant_option,
)
from csram.workloads.kem.kat import RECORDS
from csram.workloads.registry import KEMS

_DEFAULTS = " and ".join(f"{each.default_of_kem} for {each.name}" for each in KEMS)
_PATH = click.Path(path_type=Path)


@click.command(epilog=implementations_help(KEMS))
@variant_option(KEMS)
@click.option(
    "--impl",
    metavar="NAME|FILE.c",
    help=f"One of those below, or your own matrix products for FrodoKEM. By default, {_DEFAULTS}.",
)
@operation_option(KEMS)
@click.option("--out", type=_PATH, metavar="DIR", help="Write pk.bin, sk.bin, ct.bin and ss.bin.")
@click.option(
    "--kat",
    type=click.IntRange(0, RECORDS - 1),
    metavar="COUNT",
    help="Take the coins of this known-answer record; 0 by default.",
)
@click.option(
    "--keygen-coins",
    metavar="HEX",
    help="In place of the record's: s || seedSE || z, or for ML-KEM d || z.",
)
@click.option("--encaps-coins", metavar="HEX", help="Likewise: u || salt, or for ML-KEM m.")
@click.option("--pk", type=_PATH, metavar="FILE", help="Encapsulate to this key, raw or hex.")
@click.option("--sk", type=_PATH, metavar="FILE", help="Decapsulate with this key, raw or hex.")
@click.option("--ct", type=_PATH, metavar="FILE", help="Decapsulate this ciphertext, raw or hex.")
@own_options(KEMS)
@simulation_options
@inspection_options
@energy_options
@json_option
def kem(*, as_json: bool, **flags: Any) -> None:
    """Run FrodoKEM or ML-KEM, check it against the numpy model, and count its cycles.

    Runs keygen, encaps and decaps; or, given --pk, --sk or --ct, the operations that read them.
    """
    show = print_json if as_json else _show
    with showing_if_unsaved(show), watching(suggest_fast=could_be_fast(flags)) as watcher:
        run = api.kem(watcher=watcher, **flags)
    show(run)


def _show(run: api.KemRun) -> None:
    secrets = {operation: each["ss"] for operation, each in run.outputs.items() if "ss" in each}
    lines = (Text(f"ss of {name}: {ss.hex().upper()}") for name, ss in secrets.items())
    before = [profile_tables(run.profile)] if run.profile else []
    console().print(Group(*before, single_run(run.point()), *lines))
