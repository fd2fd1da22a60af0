"""Compares runs that differ only in secrets: in all that they did, and in all that they left."""

from dataclasses import dataclass, replace

import numpy as np

from csram.config.memory_map import CSRAM_BASE, RAM_BASE
from csram.sim.job import Job, Observer
from csram.sim.result import RunResult
from csram.sim.run import simulate
from csram.workloads.frodo import model
from csram.workloads.frodo.cases import Case, Operation, decaps_case, encaps_case, keygen_case
from csram.workloads.frodo.kat import record_coins
from csram.workloads.frodo.runs import check_result, make_job
from csram.workloads.frodo.variants import SEED_A_BYTES
from tests.frodo.support import flip
from tests.hardware.checked_soc import checked_soc

STRETCH = 1 << 12  # cycles from one digest to the next
CALLERS_SECRETS = ("frodo_sk", "frodo_ss")


def other(secret):
    return bytes(byte ^ 0x5A for byte in secret[::-1])


def alike_cases(variant, operation):
    """Cases with one seedA and one salt. The first two differ in every secret."""
    coins = record_coins(variant)
    secrets, z = coins.keygen[:-SEED_A_BYTES], coins.keygen[-SEED_A_BYTES:]
    keygens = [keygen_case(variant, s + z) for s in (secrets, other(secrets))]
    if operation is Operation.KEYGEN:
        return keygens
    u, salt = model.split(coins.encaps, variant.secret_bytes)
    pk, sk = keygens[0].expected["pk"], keygens[0].expected["sk"]
    encapses = [encaps_case(variant, pk, message + salt) for message in (u, other(u))]
    if operation is Operation.ENCAPS:
        return encapses
    ct = encapses[0].expected["ct"]
    # The lowest bit of an entry: the message stays the same, and just that entry fails to match.
    late = flip(ct, variant.c1_bytes + variant.c2_bytes - 1, 0)
    s, _, st, _ = model.split_secret_key(variant, keygens[1].expected["sk"])
    other_sk = s + pk + st + model.hash_bytes(variant, pk)
    return [
        decaps_case(variant, sk, ct),
        decaps_case(variant, other_sk, flip(ct, 0, 7)),
        decaps_case(variant, sk, late),
    ]


def _conduct(config, every, **window):
    """Only the ALU's immediates may be secret."""
    masks = {"R": "00", "I": "01", "U": "11"}
    by_opcode = {i.opcode: masks[i.entry.format] for i in config.isa if i.kind == "alu"}
    secret = "".join(by_opcode.get(opcode, "00") for opcode in range(256))
    return Observer("conduct", {"every": every, "secret": secret, **window})


@dataclass(frozen=True)
class Watched:
    case: Case
    job: Job
    result: RunResult


def watch(target, case, registers=True):
    """Runs one case, and checks its outputs. Reading the registers takes a model of its own."""
    config = target.config
    observers = (_conduct(config, STRETCH), *([checked_soc(config)] if registers else []))
    job = replace(make_job(target, case), observers=observers)
    result = simulate(job)
    check_result(target, case, job, result)
    return Watched(case, job, result)


def _first_difference(results):
    """The index of the first entry in which two reports differ, and its pc."""
    pairs = zip(*(result.observed["conduct"] for result in results), strict=False)
    return next(((i, a[0]) for i, (a, b) in enumerate(pairs) if a[1] != b[1]), None)


def parting(first, second):
    """Where two runs first act differently, or None if they never do."""
    found = _first_difference((first.result, second.result))
    if found is None:
        return None
    start = found[0] * STRETCH
    close_up = _conduct(first.job.config, 1, first=start, last=start + STRETCH)
    jobs = [replace(r.job, observers=(close_up, *r.job.observers[1:])) for r in (first, second)]
    offset, pc = _first_difference(map(simulate, jobs))
    return f"cycle {start + offset}, in {first.job.program.function_at(pc)}"


def _lanes(data):
    return np.frombuffer(bytes(data) + bytes(len(data) % 2), "<u2").astype(np.int64)


def _public_lanes(variant, case):
    """The public key, its hash and the ciphertext: as bytes, and as matrix entries."""
    fields = {**case.inputs, **case.expected}
    pk = fields.get("pk") or model.split_secret_key(variant, fields["sk"])[1]
    ct = fields.get("ct", b"")
    packed = pk[SEED_A_BYTES:] + ct[: variant.c1_bytes + variant.c2_bytes]
    known = pk + model.hash_bytes(variant, pk) + ct
    return np.concatenate([_lanes(known), _lanes(known[1:]), model.unpack(variant, packed)])


def _state(run):
    memory = replace(run.result.memory, ram=run.result.memory.ram.copy())
    for name in CALLERS_SECRETS:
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
    public = _public_lanes(variant, first.case) << 16 | _public_lanes(variant, second.case)
    places, theirs = set(), _state(second)
    for where, content in _state(first).items():
        a, b = _lanes(content), _lanes(theirs[where])
        secret = np.flatnonzero((a != b) & ~np.isin(a << 16 | b, public))
        if isinstance(where, str):
            places |= {where.removeprefix("TOP.sim_top.u_soc.")} if secret.size else set()
        else:
            places |= {_place(first.job.program, where + 2 * int(lane)) for lane in secret}
    return sorted(places)
