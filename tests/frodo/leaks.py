"""Compares runs that differ only in secrets: in all that they did, and in all that they left."""

from dataclasses import dataclass, replace

import numpy as np

from csram.config.memory_map import CSRAM_BASE, RAM_BASE
from csram.sim.bus import BusRecord
from csram.sim.job import Job, Observer
from csram.sim.result import RunResult
from csram.sim.run import simulate
from csram.workloads.frodo import model
from csram.workloads.frodo.protections import RESIDENT_KEY, protected_cases
from csram.workloads.frodo.scheme import FRODO
from csram.workloads.frodo.variants import SEED_A_BYTES
from csram.workloads.kem.cases import Case, Operation, decaps_case, encaps_case, keygen_case
from csram.workloads.kem.kat import record_coins
from csram.workloads.kem.runs import check_result, make_job
from tests.frodo.support import flip
from tests.hardware.checked_soc import checked_soc, record_ram_port

STRETCH = 1 << 12  # cycles from one digest to the next
CALLERS_SECRETS = {"frodo_sk", "frodo_ss"}


def other(secret):
    return bytes(byte ^ 0x5A for byte in secret[::-1])


@dataclass(frozen=True)
class Trial:
    case: Case
    public: bytes  # the public key and any ciphertext, which a case need not name


def alike_trials(variant, operation, protection=None):
    """Trials with one seedA and one salt. The first two differ in every secret.

    Each masked decapsulation has a mask of its own.
    """
    coins = record_coins(variant)
    secrets, z = coins.keygen[:-SEED_A_BYTES], coins.keygen[-SEED_A_BYTES:]
    keygens = [keygen_case(FRODO, variant, s + z) for s in (secrets, other(secrets))]

    def trial(keygen, case):
        (protected,) = protected_cases(protection, variant, [case], keygen.coins)
        return Trial(
            protected, keygen.expected["pk"] + {**case.inputs, **case.expected}.get("ct", b"")
        )

    if operation is Operation.KEYGEN:
        return [trial(keygen, keygen) for keygen in keygens]
    u, salt = model.split(coins.encaps, variant.secret_bytes)
    pk, sk = keygens[0].expected["pk"], keygens[0].expected["sk"]
    encapses = [encaps_case(FRODO, variant, pk, message + salt) for message in (u, other(u))]
    if operation is Operation.ENCAPS:
        return [trial(keygens[0], encaps) for encaps in encapses]
    ct = encapses[0].expected["ct"]
    # The lowest bit of an entry: the message stays the same, and just that entry fails to match.
    late = flip(ct, variant.c1_bytes + variant.c2_bytes - 1, 0)
    s, _, st, _ = model.split_secret_key(variant, keygens[1].expected["sk"])
    # One public key for both leaves less that may differ, but a resident key comes with its own.
    other_key, other_sk = keygens[0], s + pk + st + model.hash_bytes(variant, pk)
    if protection is RESIDENT_KEY:
        other_key, other_sk = keygens[1], keygens[1].expected["sk"]
    return [
        trial(keygens[0], decaps_case(FRODO, variant, sk, ct)),
        trial(other_key, decaps_case(FRODO, variant, other_sk, flip(ct, 0, 7))),
        trial(keygens[0], decaps_case(FRODO, variant, sk, late)),
    ]


def _conduct(config, every, **window):
    """Only the ALU's immediates may be secret."""
    masks = {"R": "00", "I": "01", "U": "11"}
    by_opcode = {i.opcode: masks[i.entry.format] for i in config.isa if i.kind == "alu"}
    secret = "".join(by_opcode.get(opcode, "00") for opcode in range(256))
    return Observer("conduct", {"every": every, "secret": secret, **window})


@dataclass(frozen=True)
class Watched:
    public: bytes
    job: Job
    result: RunResult
    ram_port: BusRecord | None


def watch(target, trial, registers=True):
    """Runs one trial, and checks its outputs. The registers and the DMA take the test build."""
    config = target.config
    observers = (_conduct(config, STRETCH), *([checked_soc(config)] if registers else []))
    job = replace(make_job(target, trial.case), observers=observers)
    result, ram_port = record_ram_port(job) if registers else (simulate(job), None)
    check_result(target, trial.case, job, result)
    return Watched(trial.public, job, result, ram_port)


def _first_difference(results):
    """The index of the first entry in which two reports differ, and its pc."""
    pairs = zip(*(result.observed["conduct"] for result in results), strict=False)
    return next(((i, a[0]) for i, (a, b) in enumerate(pairs) if a[1] != b[1]), None)


def dma_parting(first, second):
    """The first transfer with the RAM that differs in anything but its data, or None."""
    if first.ram_port is None:
        return None
    ours, theirs = (
        set(zip(port.cycles, port.addresses, port.writes, port.enables, strict=True))
        for port in (first.ram_port, second.ram_port)
    )
    return f"cycle {min(ours ^ theirs)[0]}, on the DMA's port" if ours != theirs else None


def parting(first, second):
    """Where two runs first act differently, or None if they never do."""
    found = _first_difference((first.result, second.result))
    if found is None:
        return dma_parting(first, second)
    start = found[0] * STRETCH
    close_up = _conduct(first.job.config, 1, first=start, last=start + STRETCH)
    jobs = [replace(r.job, observers=(close_up, *r.job.observers[1:])) for r in (first, second)]
    offset, pc = _first_difference(map(simulate, jobs))
    return f"cycle {start + offset}, in {first.job.program.function_at(pc)}"


def _lanes(data):
    return np.frombuffer(bytes(data) + bytes(len(data) % 2), "<u2").astype(np.int64)


def _public_lanes(variant, run):
    """The public key, its hash and the ciphertext: as bytes, and as matrix entries."""
    pk, ct = model.split(run.public, variant.pk_bytes)
    packed = pk[SEED_A_BYTES:] + ct[: variant.c1_bytes + variant.c2_bytes]
    known = pk + model.hash_bytes(variant, pk) + ct
    return np.concatenate([_lanes(known), _lanes(known[1:]), model.unpack(variant, packed)])


def _state(run):
    memory = replace(run.result.memory, ram=run.result.memory.ram.copy())
    # With a resident key there is no sk.
    for name in CALLERS_SECRETS & run.job.program.symbols.keys():
        view = memory.of_symbol(run.job.program, name)
        view[:] = bytes(len(view))
    registers = run.result.observed.get("leftovers", {})
    memories = {RAM_BASE: memory.ram, CSRAM_BASE: memory.csram}
    return memories | {name: bytes.fromhex(value) for name, value in registers.items()}


def _place(program, address):
    if address < program.symbols["__stack_top"].address and address >= RAM_BASE:
        return "the stack"
    inside = (n for n, s in program.symbols.items() if s.address <= address < s.address + s.size)
    return f"{'RAM' if address >= RAM_BASE else 'C-SRAM'}: {next(inside, 'no symbol')}"


def residue(variant, first, second):
    """The places that keep a secret.

    What is the same after both runs holds no secret. A 16-bit lane that is not the same is
    harmless only if, in both runs, it equals one and the same lane of the public data.
    """
    public = _public_lanes(variant, first) << 16 | _public_lanes(variant, second)
    places, theirs = set(), _state(second)
    for where, content in _state(first).items():
        a, b = _lanes(content), _lanes(theirs[where])
        secret = np.flatnonzero((a != b) & ~np.isin(a << 16 | b, public))
        if isinstance(where, str):
            places |= {where.removeprefix("TOP.sim_top.u_soc.")} if secret.size else set()
        else:
            places |= {_place(first.job.program, where + 2 * int(lane)) for lane in secret}
    return sorted(places)
