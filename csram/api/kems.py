"""`api.kem`."""

import os
from pathlib import Path
from typing import cast

from csram.api import arguments
from csram.api.arguments import File, Files, Hardware, Names
from csram.inspect.observe import Inspection
from csram.records.kem import KemRun
from csram.sim.job import DEFAULT_SIM
from csram.studies.inspect import inspect
from csram.studies.measure import chosen_operations, measure
from csram.support.errors import InputError, keeping
from csram.support.outputs import Output, check_outputs
from csram.support.tasks import SILENT, Watcher
from csram.workloads import registry
from csram.workloads.kem import keyfiles
from csram.workloads.kem.cases import Operation
from csram.workloads.kem.kat import RECORDS, Coins, record_coins
from csram.workloads.kem.key_folder import KeyFolder
from csram.workloads.kem.scheme import Parameters
from csram.workloads.kem.workload import Request
from csram.workloads.workload import Options, Setup


def kem(
    *,
    variant: str = registry.DEFAULT_VARIANT,
    gen_a: str | None = None,
    impl: File | None = None,
    op: Names = (),
    out: File | None = None,
    kat: int | None = None,
    keygen_coins: bytes | str | None = None,
    encaps_coins: bytes | str | None = None,
    pk: bytes | File | None = None,
    sk: bytes | File | None = None,
    ct: bytes | File | None = None,
    masked: bool = False,
    resident_key: bool = False,
    hw: Hardware | None = None,
    line_bits: int | None = None,
    banks: int | None = None,
    ext: Files = (),
    sim: str = DEFAULT_SIM,
    profile: bool = False,
    flamegraph: File | None = None,
    trace: File | None = None,
    waves: File | None = None,
    cycles: tuple[int | None, int | None] = (None, None),
    region: str | None = None,
    energy: bool = False,
    tech: File | None = None,
    download: bool = False,
    clock_ns: float | None = None,
    watcher: Watcher = SILENT,
) -> KemRun:
    """Runs keygen, encaps and decaps; or, given keys, the operations that read them."""
    sim = arguments.simulator(sim)
    workload = registry.find_kem(variant)
    flags: Options = {"gen_a": gen_a, "masked": masked, "resident_key": resident_key}
    options = registry.own_options(workload, flags)
    parameters = workload.parameters(variant, options)
    chosen = workload.default_of_kem if impl is None else os.fspath(impl)
    implementation = workload.find_implementation(chosen)
    if resident_key and sk is not None:
        raise InputError("a resident key is made in the memory, never loaded: leave out --sk")
    coins = _coins(parameters, kat, keygen_coins, encaps_coins)
    named = arguments.texts(op)
    request = Request(
        coins,
        list(map(Operation, chosen_operations(workload, named))) if named else (),
        pk=_key(pk, "pk", keyfiles.PUBLIC_KEY, parameters),
        sk=_key(sk, "sk", keyfiles.SECRET_KEY, parameters),
        ct=_key(ct, "ct", keyfiles.CIPHERTEXT, parameters),
    )
    calls = workload.calls(parameters, options, request)
    config = workload.hardware(calls, implementation, arguments.hardware(hw, line_bits, banks, ext))
    setup = Setup(workload, calls, implementation, config)
    workload.check_setup(setup)
    process = arguments.energy_process(energy, tech, download, clock_ns, sim)
    inspection = arguments.inspection(profile, flamegraph, trace, waves, cycles, region, energy)
    operations, inspected = list(calls.cases), inspection != Inspection()
    if inspected and len(operations) > 1:
        raise InputError(
            "--profile, --trace and --waves look at one operation: choose it with --op"
        )
    folder = KeyFolder(Path(out), workload.scheme.model, calls, coins.keygen) if out else None
    outputs = [*(folder.prepare() if folder else ()), *map(Output, inspection.files)]
    inputs = [*arguments.files_among(hw, tech, impl, pk, sk, ct), *config.isa.files]
    check_outputs(outputs, inputs)  # now, so that a bad path does not cost a whole run

    run = cast(
        KemRun,
        inspect(setup, operations[0], sim, inspection, watcher)
        if inspected
        else measure([setup], operations, sim, process, watcher)[0],
    )

    if folder:
        with keeping(run):
            folder.write(run)
        for warning in folder.warnings():
            watcher.say(warning)
    return run


def _key(
    given: bytes | File | None, name: str, field: keyfiles.Field, variant: Parameters
) -> bytes | None:
    if isinstance(given, bytes):
        return keyfiles.parse_field(given, name, field, variant)
    return None if given is None else keyfiles.read_field(Path(given), field, variant)


def _coins(
    variant: Parameters, kat: int | None, keygen: bytes | str | None, encaps: bytes | str | None
) -> Coins:
    if kat is not None and (keygen is not None or encaps is not None):
        raise InputError("--kat chooses the coins: leave out --keygen-coins and --encaps-coins")
    record = record_coins(variant, arguments.within("--kat", kat or 0, 0, RECORDS - 1))

    def chosen(
        given: bytes | str | None, flag: str, field: keyfiles.Field, default: bytes
    ) -> bytes:
        return default if given is None else keyfiles.parse_field(given, flag, field, variant)

    return Coins(
        chosen(keygen, "--keygen-coins", keyfiles.KEYGEN_COINS, record.keygen),
        chosen(encaps, "--encaps-coins", keyfiles.ENCAPS_COINS, record.encaps),
    )
