"""`csram kem`: runs one implementation of FrodoKEM."""

from pathlib import Path

import click

from csram.cli import kem_tables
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
from csram.errors import InputError
from csram.folders import write_files
from csram.frodo import keyfiles
from csram.frodo.cases import Operation, make_cases
from csram.frodo.firmware import Target
from csram.frodo.implementations import DEFAULT_IMPLEMENTATION, find_implementation
from csram.frodo.kat import RECORDS, Coins, record_coins
from csram.frodo.protections import protected_cases
from csram.frodo.variants import Generator, Variant

_PATH = click.Path(path_type=Path)


@click.command(epilog=IMPLEMENTATIONS_HELP)
@variant_option
@generator_option
@click.option(
    "--impl",
    metavar="NAME|FILE.c",
    default=DEFAULT_IMPLEMENTATION,
    show_default=True,
    help="Implementation, from those below, or your own matrix products.",
)
@operation_option
@click.option("--out", type=_PATH, metavar="DIR", help="Write pk.bin, sk.bin, ct.bin and ss.bin.")
@click.option(
    "--kat",
    type=click.IntRange(0, RECORDS - 1),
    metavar="COUNT",
    help="Take the coins of this known-answer record; 0 by default.",
)
@click.option("--keygen-coins", metavar="HEX", help="s || seedSE || z, in place of the record's.")
@click.option("--encaps-coins", metavar="HEX", help="u || salt, in place of the record's.")
@click.option("--pk", type=_PATH, metavar="FILE", help="Encapsulate to this key, raw or hex.")
@click.option("--sk", type=_PATH, metavar="FILE", help="Decapsulate with this key, raw or hex.")
@click.option("--ct", type=_PATH, metavar="FILE", help="Decapsulate this ciphertext, raw or hex.")
@masked_option
@resident_key_option
@simulation_options
@json_option
def kem(
    *,
    variant: Variant,
    gen_a: Generator | None,
    impl: str,
    operations: tuple[Operation, ...],
    out: Path | None,
    kat: int | None,
    keygen_coins: str | None,
    encaps_coins: str | None,
    pk: Path | None,
    sk: Path | None,
    ct: Path | None,
    masked: bool,
    resident_key: bool,
    hw: str | None,
    line_bits: int | None,
    banks: int | None,
    ext: tuple[str, ...],
    sim: str,
    as_json: bool,
) -> None:
    """Run FrodoKEM, check it against the numpy model, and count its cycles.

    Runs keygen, encaps and decaps; or, given --pk, --sk or --ct, the operations that read them.
    """
    variant = variant.with_generator(gen_a)
    implementation = find_implementation(impl)
    config = implementation.hardware(variant.generator, hw, line_bits, banks, ext)
    protection = chosen_protection(masked, resident_key)
    target = Target(variant, implementation, config, protection)
    if resident_key and sk:
        raise InputError("a resident key is made in the memory, never loaded: leave out --sk")
    coins = _coins(variant, kat, keygen_coins, encaps_coins)
    cases = make_cases(
        variant,
        coins,
        operations,
        pk=keyfiles.read_field(pk, keyfiles.PUBLIC_KEY, variant) if pk else None,
        sk=keyfiles.read_field(sk, keyfiles.SECRET_KEY, variant) if sk else None,
        ct=keyfiles.read_field(ct, keyfiles.CIPHERTEXT, variant) if ct else None,
    )
    if out:
        write_files(out, {})  # now, so that a bad path does not cost a whole run

    (run,) = measure([target], protected_cases(protection, variant, cases, coins.keygen), sim)

    if out:
        files = {f"{name}.bin": data for name, data in run.outputs.items()}
        write_files(out, files)
        if not variant.is_frodokem:
            write_files(
                out, {"NOT-FRODOKEM.txt": f"{variant.name} wrote {', '.join(files)} here.\n"}
            )
    if as_json:
        print_json(run.to_json())
    else:
        console().print(kem_tables.single_run(run))


def _coins(variant: Variant, kat: int | None, keygen: str | None, encaps: str | None) -> Coins:
    if kat is not None and (keygen is not None or encaps is not None):
        raise InputError("--kat chooses the coins: leave out --keygen-coins and --encaps-coins")
    record = record_coins(variant, kat or 0)

    def chosen(text: str | None, flag: str, field: keyfiles.Field, default: bytes) -> bytes:
        return default if text is None else keyfiles.parse_field(text, flag, field, variant)

    return Coins(
        chosen(keygen, "--keygen-coins", keyfiles.KEYGEN_COINS, record.keygen),
        chosen(encaps, "--encaps-coins", keyfiles.ENCAPS_COINS, record.encaps),
    )
