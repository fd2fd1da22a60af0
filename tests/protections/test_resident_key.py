"""The resident key works, and neither the bus nor the DMA carries S, E or the words behind them."""

import numpy as np
import pytest

from csram.config.memory_map import CSRAM_BASE
from csram.sim.job import Job
from csram.sim.run import simulate
from csram.workloads.frodo import model
from csram.workloads.frodo.protections import RESIDENT_KEY
from csram.workloads.frodo.scheme import FRODO
from csram.workloads.frodo.variants import NBAR, find_variant
from csram.workloads.kem.cases import make_cases
from csram.workloads.kem.kat import Coins, record_coins
from tests.frodo.support import (
    SMALL_AES,
    SMALL_SHAKE,
    each_small_variant,
    part_from_tests,
    record_cases,
)
from tests.kem.support import flip, run_operation
from tests.protections.support import decapsulation, monitored, protected
from tests.tiers import long

FULL_SIZES = [
    find_variant(name)
    for name in ("FrodoKEM-640-SHAKE", "eFrodoKEM-976-AES", "FrodoKEM-1344-SHAKE")
]
# Entries of S are so small that a shorter run of them would turn up by chance.
RUN_BYTES = 32

each_hardware = pytest.mark.parametrize("hw", ["full", "tile"])


def resident(variant, **overrides):
    return protected(variant, "nmc-full", RESIDENT_KEY, **overrides)


def key_secrets(variant, coins):
    seed_se = model.split(coins.keygen, variant.secret_bytes, variant.seed_se_bytes)[1]
    output = model.hash_bytes(variant, model.KEYGEN_SEPARATOR + seed_se, 4 * NBAR * variant.n)
    s, e = np.split(model.sample(variant, model.words(output)), 2)
    return {"seedSE": seed_se, "hash output": output, "S": s.tobytes(), "E": e.tobytes()}


def runs_of(data, length, step):
    return {data[at : at + length] for at in range(0, len(data) - length + 1, step)}


def secrets_seen(links, variant):
    """Those of record 0's secrets of which loads or stores carried any run of bytes."""
    streams = [link.stream(writes) for link in links for writes in (False, True)]
    seen = set()
    for name, secret in key_secrets(variant, record_coins(variant)).items():
        length = min(len(secret), RUN_BYTES)
        wanted = runs_of(secret, length, 2)
        if any(data[at : at + length] in wanted for data in streams for at in range(len(data))):
            seen.add(name)
    return seen


def declared_words(variant, coins):
    """What docs/results/side-channels.md says that the CPU and the DMA read from the C-SRAM."""
    keygen, encaps, _ = make_cases(FRODO, variant, coins)
    pk, ct, ss = keygen.expected["pk"], encaps.expected["ct"], encaps.expected["ss"]
    pkh = model.hash_bytes(variant, pk)
    derived_bytes = variant.seed_se_bytes + variant.secret_bytes
    derived = model.hash_bytes(variant, pkh + coins.encaps, derived_bytes)
    c = model.unpack(variant, model.split(ct, variant.c1_bytes, variant.c2_bytes)[1])
    w = c - model.encode(variant, coins.encaps[: variant.secret_bytes])
    c1, b = (model.unpack(variant, data) for data in (ct[: variant.c1_bytes], pk[16:]))
    fields = (pk, pkh, ct, c1.tobytes(), b.tobytes(), c.tobytes(), w.tobytes(), derived, ss)
    return np.frombuffer(b"".join(fields), "<u4")


def undeclared_words(target, operation):
    """Of two keys that differ only in S and E: the words out of the C-SRAM that tell them apart,
    less the declared ones. Loads and the DMA are the only outlets, so this finds S in any form."""
    variant = target.variant
    coins = record_coins(variant)
    other = Coins(flip(coins.keygen, variant.secret_bytes, 0), coins.encaps)

    def leaving(coins):
        bus, *dma = monitored(target, operation(coins))
        loads = ~bus.writes & (bus.addresses - CSRAM_BASE < target.config.size_bytes)
        return np.concatenate([bus.words[loads], *(port.words[port.writes] for port in dma)])

    words = leaving(coins)
    telling = words[words != leaving(other)]
    assert len(telling) > variant.pk_bytes // 8
    return np.setdiff1d(telling, declared_words(variant, coins))


@pytest.mark.parametrize(
    ("hw", "variant"),
    [
        *((hw, FULL_SIZES[0]) for hw in ("full", "tile")),
        *(long(hw, variant) for hw in ("full", "tile") for variant in FULL_SIZES[1:]),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_only_the_seed_crosses_the_bus_in_a_resident_key_s_life(hw, variant):
    target = resident(variant, hw=hw)
    assert secrets_seen(monitored(target, decapsulation(target)), variant) == {"seedSE"}


@pytest.mark.parametrize(
    ("name", "seen"),
    [("nmc-full", {"seedSE", "S"}), ("opt", {"seedSE", "S", "E", "hash output"})],
)
def test_the_monitor_sees_secrets_with_the_ordinary_interface(name, seen):
    links = monitored(protected(SMALL_SHAKE, name, None), record_cases(SMALL_SHAKE)[0])
    assert secrets_seen(links, SMALL_SHAKE) == seen


@pytest.mark.parametrize("case", record_cases(SMALL_SHAKE)[::2], ids=lambda case: case.operation)
def test_with_a_dma_the_ordinary_interface_shows_s_on_its_port(case):
    _, port = monitored(protected(SMALL_SHAKE, "nmc-full", None, hw="tile"), case)
    assert secrets_seen([port], SMALL_SHAKE) == {"S"}


@pytest.mark.cross_product
@each_hardware
@each_small_variant
def test_no_word_of_the_hash_output_shows_on_the_wires_even_between_transfers(variant, hw):
    target = resident(variant, hw=hw)
    words = np.frombuffer(key_secrets(variant, record_coins(variant))["hash output"], "<u4")
    for link in monitored(target, decapsulation(target)):
        assert not np.isin(words, link.ever_on_the_wires).any()


@each_hardware
def test_every_word_out_that_depends_on_s_or_e_is_a_declared_one(hw):
    target = resident(SMALL_AES, hw=hw)
    assert not undeclared_words(target, lambda coins: decapsulation(target, coins)).size


@each_hardware
def test_the_ordinary_interface_lets_undeclared_words_out(hw):
    target = protected(SMALL_AES, "nmc-full", None, hw=hw)
    assert undeclared_words(target, lambda coins: make_cases(FRODO, SMALL_AES, coins)[0]).size


@each_hardware
def test_a_key_outlives_other_calls_and_is_gone_once_destroyed(hw):
    variant, target = SMALL_SHAKE, resident(SMALL_SHAKE, hw=hw)
    keygen, encaps, _ = record_cases(variant)
    other, ss = record_coins(variant, 1).keygen, encaps.expected["ss"]
    expected = {"pk": keygen.expected["pk"], "sent": ss, "received": 2 * ss, "refused": bytes(16)}
    program = target.build(part_from_tests("resident_life.c"))
    coins = other + keygen.coins + encaps.coins + other
    job = Job(program, target.config, dumps=tuple(expected), random_bytes=coins, sim="fast")
    result = simulate(job)
    assert (result.exit_code, result.dumps) == (0, expected)
    for name in ("page", "rest_of_key"):
        assert not any(result.memory.of_symbol(program, name))


@pytest.mark.parametrize("name", ["FrodoKEM-976-SHAKE", "FrodoKEM-1344-AES"])
def test_the_large_keys_fit_at_the_widest_lines(name):
    target = resident(find_variant(name), hw="wide")
    assert target.build().csram_bytes <= 256 * 1024


def test_rows_with_padding_are_kept_and_recalled():
    target = resident(SMALL_AES, hw="lattice-wide")
    case = decapsulation(target)
    assert run_operation(target, case).outputs == case.expected
