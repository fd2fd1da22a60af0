"""Faults planted in the RTL, each of which the random streams must catch.

One build holds them all, and a plusarg switches one on.
"""

import re
from dataclasses import replace
from functools import cache
from unittest import mock

import pytest

from csram.build.hardware import source_tree
from csram.isa.lanes import signed
from csram.support.errors import RunError
from csram.verify.check import check_streams, check_timing
from csram.verify.mismatch import MismatchError
from csram.verify.testbench import FOLDERS, Testbench
from tests.hardware.support import MODULAR, SIEVE, SLOW, STREAMING, patch, variation

OPTIONS = (("keccak_buffered", 1), ("aes_stages", 5))
CONFIG = variation("tile", [*MODULAR, SLOW, STREAMING, SIEVE], line_bits=64, options=OPTIONS)
INSTRUCTIONS = 30_000
AES = "extensions/aes/csram_engine_aes"
DMA = "extensions/dma/csram_engine_dma"
TILE, TRANSPOSER = "extensions/tile/csram_unit_tile", "extensions/tile/csram_transposer"
RANKING = "extensions/ranking/csram_unit_ranking"
MODADD, MODMUL = "extensions/modadd/csram_unit_modadd", "extensions/modmul/csram_unit_modmul"
LOWPACK, SIFT = "extensions/lowpack/csram_lowpack", "extensions/sift/csram_engine_sift"
KECCAK = "extensions/keccak/csram_engine_keccak"
DIFFER = "the RTL and the model differ"
LEAKS = "depends on data"
ALU, MAC16 = "extensions/alu/csram_unit_alu", "extensions/mac16/csram_unit_mac16"

# By name: the file, an expression in it, what takes its place, and the report that must follow.
FAULTS = {
    "carry crosses lanes": ("rtl/csram_pkg", "!starts_lane[i] || carry", "1'b1", DIFFER),
    "shift by the width keeps bits": (ALU, "amount < lane_bits", "amount <= lane_bits", DIFFER),
    "cmp ignores overflow": (ALU, "((a ^ b) & b) | (~(a ^ b) & sum)", "sum", DIFFER),
    "mulhi8 is unsigned": (MAC16, "{{8{a[7]}}, a[7:0]}", "a[7:0]", DIFFER),
    "sum is forwarded too early": ("rtl/csram_issue", "results.read.accumulates", "0", DIFFER),
    "no forwarding from the write stage": (
        "rtl/csram_issue",
        "produces(results.accumulate, is_register, line)",
        "0",
        DIFFER,
    ),
    "third operand is stale": (
        "rtl/csram_operands",
        "third_o = forward_register_i ? last_result_i : register_i",
        "register_i",
        DIFFER,
    ),
    "kept line outlives a write": (
        "rtl/csram_issue",
        "kept_q && banks_written_i[bank_of(kept_line_q)]",
        "0",
        DIFFER,
    ),
    "store overtakes a read": ("rtl/csram_pkg", "covers(command.source2, line)", "0", DIFFER),
    "load overtakes a result": (
        "rtl/csram_pkg",
        "lands_in(results.accumulate, range)",
        "0",
        DIFFER,
    ),
    "line past the end is taken": (
        "rtl/csram_command",
        "last_line >= Lines",
        "last_line > Lines",
        DIFFER,
    ),
    "huge stride wraps": (
        "rtl/csram_span",
        "(64'(b) << i) >> ReachBits != '0",
        "0",
        f"{DIFFER}|stays busy",  # the command that should be refused may take very long
    ),
    "faulty param takes effect": ("rtl/csram_parameters", "!out_of_range_o", "1", DIFFER),
    "reduction restarts once only": (
        "rtl/csram_sequencer",
        "first_turn_q <= last_turn[0]",
        "0",
        DIFFER,
    ),
    "register is not reset": ("rtl/csram_datapath", "register_q <= '0", "register_q", DIFFER),
    "engine overtakes a result": (
        "rtl/csram_queue",
        "any_lands_in(in_flight_i, head_o.footprint.source1)",
        "0",
        DIFFER,
    ),
    "units write out of order": ("rtl/csram_command_pkg", "overlap(a.dest, b.dest)", "0", DIFFER),
    "result passes a longer pipeline": (
        "rtl/csram_issue",
        "any_deeper(in_flight_i, uop_i.traits.extra_stages)",
        "0",
        DIFFER,
    ),
    "load overtakes a pipelined result": (
        "rtl/csram_pkg",
        "lands_in(results.deep[s], range)",
        "0",
        DIFFER,
    ),
    "parameter changes under the ALU": (
        "rtl/csram_queue",
        "any_deeper(in_flight_i, '0)",
        "0",
        DIFFER,
    ),
    "status is read too early": ("rtl/csram_port", "~status_stale_i", "8'hFF", DIFFER),
    "state is not cleared": ("rtl/csram_wrapper", "clears_state(decoded.opcode)", "0", DIFFER),
    "loop walks below the array": (
        "rtl/csram_command",
        "may_descend && first[o].beyond",
        "0",
        DIFFER,
    ),
    "descending loop frees its lines": (
        "rtl/csram_command_pkg",
        "loop[k].stride[operand][16]",
        "0",
        DIFFER,
    ),
    "descending engine frees its lines": (
        "rtl/csram_engine_slot",
        "dest_descends_q <= head_i.loop[0].stride[Dest][16]",
        "0",
        DIFFER,
    ),
    "copy runs out of the RAM": (
        "rtl/csram_command",
        "32'(last[Source2]) + 1 > RamBytes",
        "0",
        DIFFER,
    ),
    "copy laps its ring": (
        DMA,
        "near_t'(array_asked - ram_asked) < 4'd6",
        "near_t'(array_asked - ram_asked) < 4'd8",
        f"{DIFFER}|RequestStableUntilGranted",
    ),
    "copy ends before the RAM answers": (
        DMA,
        "array_ended && ram_ended && ram_owed == '0",
        "array_ended && ram_ended",
        "IdleMeansRamHasAnswered",
    ),
    "round keys outlive their key": (AES, "expanded_q && !sets_key", "expanded_q", DIFFER),
    "counter runs on while a write waits": (AES, "Stages == 1 || advances", "1", DIFFER),
    "counter's halves have no carry": (AES, "carry_q && !turn[0]", "1'b0", DIFFER),
    "even column's y is unsigned": (TILE, "16'($signed(x[c]) * $signed(y))", "x[c] * y", DIFFER),
    "odd column's y is unsigned": (TILE, "16'($signed(x[c+1]) * $signed(y))", "x[c+1] * y", DIFFER),
    "louter's x is unsigned": (TILE, "16'($signed(bytes[4*c+:8]))", "bytes[4*c+:8]", DIFFER),
    "pair has no carry": (TILE, "paired && carry", "1'b0", DIFFER),
    "unpaired sums carry": (TILE, "paired && carry", "carry", DIFFER),
    "pair has no sign": (TILE, "paired && low[15]", "1'b0", DIFFER),
    "clear misses the tile": (TILE, "(clear_i)", "1'b0", DIFFER),
    "clear misses the transposer": (TRANSPOSER, "(clear_i)", "1'b0", DIFFER),
    "transposer does not turn": (TRANSPOSER, "steps_q[$clog2(Side)]", "1'b0", DIFFER),
    "touter feeds no square": (TILE, "transposes || opcode_i == OpTouter16", "transposes", DIFFER),
    "equal threshold counts": (RANKING, "a > thresholds[t]", "a >= thresholds[t]", DIFFER),
    "rank is signed": (RANKING, "a > thresholds[t]", "$signed(a) > $signed(thresholds[t])", DIFFER),
    "rank's sign is the wrong bit": (RANKING, "a[0]", "a[15]", DIFFER),
    "rankall subtracts too": (RANKING, "opcode_i == csram_isa_pkg::OpRankneg16", "1'b1", DIFFER),
    "sum's carry is lost": (
        MODADD,
        "plain[16] || !(subtracts || corrected[16])",
        "subtracts ? plain[16] : !corrected[16]",
        DIFFER,
    ),
    "sum of q is kept": (MODADD, "-17'(modulus16_i)", "~17'(modulus16_i)", DIFFER),
    "product of q is kept": (MODMUL, "less[17]", "sum <= 18'(q)", DIFFER),
    "even modulus stays even": (MODMUL, "modulus16_i | 16'd1", "modulus16_i", DIFFER),
    "high bits are packed": (f"{LOWPACK}_pkg", "{4{low_bits(bits)}}", "~64'b0", DIFFER),
    "no zeros follow the source": (f"{LOWPACK}_reader", "7'(i) >= held_q", "0", DIFFER),
    "source ends with its word": (
        f"{LOWPACK}_reader",
        "job_i.source_bytes[2:0] != '0",
        "0",
        DIFFER,
    ),
    "writer laps its ring": (f"{LOWPACK}_writer", "RingGrains - WordGrains", "RingGrains", DIFFER),
    "bound is kept": (SIFT, "values_q[i] < sift_bound_i", "values_q[i] <= sift_bound_i", DIFFER),
    "part of a value is kept": (SIFT, "7'(i + 1) * 7'(bits)", "7'(i) * 7'(bits) + 7'd1", DIFFER),
    "status counts what did not fit": (SIFT, "32'(fitting)", "32'(kept_count)", DIFFER),
    "odd field delays the packer": (
        "extensions/lowpack/csram_engine_lowpack",
        "puts || !staged_q",
        "(puts && !step_q[0]) || !staged_q",
        LEAKS,
    ),
    "bank has two ports": (
        "rtl/csram_issue",
        "!banks_taken_i[bank_of(uop_i.source2)]",
        "1",
        "OneAccessPerBank",
    ),
    "idle before the last write": (
        "rtl/csram_wrapper",
        "in_flight.write.valid",
        "0",
        "IdleMeansNoWork",
    ),
    "idle wrapper toggles": (
        "rtl/csram_word_reads",
        "read_q <= 1'b0",
        "!read_q",
        r"IdleChangesNoRegister: .* u_wrapper\.u_word_reads\.read_q still changes",
    ),
    "job ends in mid-permutation": (
        KECCAK,
        "32'(to_squeeze) > 32'(rate)",
        "1'b1",
        "RoundCountFollowsState",
    ),
    "one round too many": (KECCAK, "Rounds - RoundsPerCycle", "Rounds", "RoundCountIsAligned"),
    "round starts as a word arrives": (
        KECCAK,
        "requested_q.valid || arriving_q.valid",
        "requested_q.valid",
        "NoWriteDuringARound",
    ),
    "word is not expected": (KECCAK, "arriving_q <= requested_q", "'0", "WordArrivesWhenExpected"),
    "response without a grant": (
        "rtl/csram_port",
        "rvalid_o  <= gnt_o",
        "req_i",
        "ResponseOnlyWhenOwed|AnsweredInTheNextCycle",
    ),
    "odd result delays the bus": (
        "rtl/csram_wrapper",
        "bank_of(write.line) == bank_of(access.line)",
        "bank_of(write.line) == bank_of(access.line) || port_data[WritePort][0]",
        LEAKS,
    ),
}

SWITCH = """package csram_pkg;
  function automatic int planted_by_argument();
    return $value$plusargs("planted=%d", planted_by_argument) ? planted_by_argument : -1;
  endfunction
  int planted = planted_by_argument();
"""


@cache
def faulty_testbench():
    tree = source_tree(CONFIG, FOLDERS)
    tree["sim/testbench/testbench.vlt"] += b"lint_off -rule WIDTH\n"
    patch(tree, "hw/csram/rtl/csram_pkg.sv", "package csram_pkg;\n", SWITCH)
    for number, (file, old, wrong, _) in enumerate(FAULTS.values()):
        # Of an assignment, only the right-hand side changes.
        target, right = re.fullmatch(r"(\w+ +<?= )?(.*)", old).groups("")
        new = f"{target}(csram_pkg::planted == {number} ? ({wrong}) : ({right}))"
        patch(tree, f"hw/csram/{file}.sv", old, new)
    return Testbench.build(CONFIG, tree)


def focus_for(file):
    """The streams favour a faulty extension, as those of `csram ext check` do."""
    if file == "rtl/csram_engine_slot":
        return ["bitpack"]  # an engine whose operands are both in the array
    return re.findall(r"extensions/(\w+)", file)


def check(name=None, **options):
    plusargs = (f"+planted={list(FAULTS).index(name)}",) if name else ()
    testbench = replace(faulty_testbench(), plusargs=plusargs)
    if name is None or FAULTS[name][-1] == LEAKS:
        check_timing(testbench)
    focus = focus_for(FAULTS[name][0]) if name else ()
    # A short run from reset ends soon after the fault shows, and is quick to narrow down.
    with mock.patch("csram.verify.check._EPISODES_FROM_RESET", 20 if name else 100):
        return check_streams(testbench, INSTRUCTIONS, focus=focus, **options)


def test_the_same_build_passes_with_no_fault_switched_on():
    assert check().missed(CONFIG) == []


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught(name):
    with pytest.raises(RunError, match=FAULTS[name][-1]):
        check(name, seed=1)


def first_mismatch(seed):
    with pytest.raises(MismatchError) as caught:
        check("cmp ignores overflow", seed=seed)
    return caught.value.mismatch


def test_a_mismatch_names_the_instruction_the_lane_its_inputs_and_both_results():
    # A repeated instruction has no one pair of inputs, and shows its parameters instead.
    mismatch = next(m for m in map(first_mismatch, range(8)) if "params" not in m.inputs)
    width = int(re.match(r"cmp(\d+)_", mismatch.transaction)[1])
    assert re.fullmatch(rf"{width}-bit lane \d of (line \d+|the register)", mismatch.where)
    a, b = (signed(int(mismatch.inputs[name], 16), width) for name in "ab")
    ones, zeros = ("0x" + digit * (width // 4) for digit in "f0")
    assert (mismatch.model, mismatch.rtl) == ((ones, zeros) if a > b else (zeros, ones))
    assert all(text in str(mismatch) for text in (mismatch.where, *mismatch.inputs.values()))
