"""The AES engine with one stage and with five: its carries, its cycles and its wipe."""

from dataclasses import replace

import pytest
from Crypto.Cipher import AES

from csram.build.hardware import lint
from csram.config import load_config
from csram.sim.run import simulate
from tests.command import csram
from tests.hardware.checked_soc import checked_soc
from tests.hardware.support import FIVE_AES_STAGES, bench, episode
from tests.hardware.test_worked_values import JOBS
from tests.run.support import assert_refused, c_program, job_for, write
from tests.tiers import long

# By configuration: the cycles from a block to the next.
INTERVALS = {"full": 10, "lattice-5-aes-stages": 2}
each_engine = pytest.mark.parametrize("name", INTERVALS)
KEY = bytes(range(16))


def play(name, program, source=b""):
    testbench = bench(name)
    return testbench.play([episode(testbench.config, program, {1: source})])


def five_stages(**changes):
    return replace(load_config("plain", ext=["aes"]), options=FIVE_AES_STAGES, **changes)


@pytest.mark.parametrize("program", [job for job in JOBS if "aesctr" in job])
def test_five_stages_give_the_known_answers(program):
    source, result = map(bytes.fromhex, JOBS[program])
    (outcome,) = play("lattice-5-aes-stages", program, source).outcomes
    assert outcome.memory[512:832] == result.ljust(320, b"\0")


@each_engine
def test_the_key_after_reset_is_zeros(name):
    (outcome,) = play(name, "param 7 16; aesctr_mm 32 1 0").outcomes
    assert outcome.memory[512:528].hex() == "66e94bd4ef8a2c3b884cfa59ca342b2e"


@each_engine
@pytest.mark.parametrize("order", ["little", "big"])
def test_a_carry_from_any_byte_crosses_the_whole_counter(name, order):
    for byte in range(16):
        counters = [(turn - 3) * 256**byte % 2**128 for turn in range(8)]
        blocks = b"".join(counter.to_bytes(16, order) for counter in counters)
        immediate = (order == "big") << 12 | byte << 8 | 1
        program = f"aeskey_m 1; param 7 128; aesctr_mm 32 2 {immediate}"
        (outcome,) = play(name, program, KEY + blocks[:16]).outcomes
        assert outcome.memory[512:640] == AES.new(KEY, AES.MODE_ECB).encrypt(blocks)


@each_engine
def test_a_job_takes_15_cycles_to_its_first_block_and_an_interval_to_each_other(name):
    def cycles(jobs, blocks):
        program = f"param 7 {16 * blocks}; param 0 {jobs}; repeat 4; aesctr_mm 32 1 1"
        return play(name, program).timings[0][-1]

    for blocks in (1, 80):
        assert cycles(3, blocks) - cycles(2, blocks) == 15 + (blocks - 1) * INTERVALS[name]
    for_the_round_keys = 0 if name == "full" else 11
    first, second = (
        play(name, f"param 7 16; aesctr_mm 32 1 1; {keys}; aesctr_mm 32 1 1").timings[0][-1]
        for keys in ("aeskey_m 1", "param 7 0; aesctr_mm 32 1 1; param 7 16")
    )
    assert first - second == for_the_round_keys


@pytest.mark.parametrize("config", [load_config("full"), long(five_stages())], ids=["one", "five"])
def test_the_documented_wipe_leaves_nothing_of_the_key_or_the_counter(tmp_path, config):
    def leftovers(secret, wipe):
        body = f"""for (int i = 0; i < 16; i++) secret[i] = {secret} * (i + 1), zeros[i] = 0;
            _cm_aeskey_m(secret); _cm_aesctr_mm(out, sizeof out, secret, 1);
            if ({wipe}) {{ _cm_aeskey_m(zeros); _cm_aesctr_mm(out, 16, zeros, 0); }}
            _cm_sync();"""
        variables = "CSRAM_BANK(0) uint8_t secret[16], zeros[16];\nCSRAM_BANK(1) uint8_t out[128];"
        job = job_for(c_program(tmp_path, body, variables), hw=config, sim="verilator")
        found = simulate(replace(job, observers=(checked_soc(config),))).observed["leftovers"]
        return {name: text for name, text in found.items() if ".u_aes." in name}

    assert leftovers(3, wipe=0) != leftovers(5, wipe=0)
    assert leftovers(3, wipe=1) == leftovers(5, wipe=1)


@pytest.mark.parametrize("line_bits", [long(64), long(128), 1024])
def test_five_stages_pass_the_lint(line_bits):
    lint(five_stages(line_bits=line_bits), "csram")


def test_a_configuration_file_may_ask_for_five_stages_but_not_for_two(tmp_path):
    def described(stages):
        text = f'schema = 1\nextensions = ["aes"]\noptions.aes_stages = {stages}\n'
        return csram("config", write(tmp_path / "mine.toml", text), status=None)

    assert "options.aes_stages = 5" in described(5).out
    assert_refused(described(2), 2, "aes_stages must be one of [1, 5], not 2")
