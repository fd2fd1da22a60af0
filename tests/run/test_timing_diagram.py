"""The manual's timing diagram is what the RTL does with the program printed beside it."""

import re

from pywellen import Waveform

from csram import api
from csram.support.resources import SOURCE_ROOT
from tests.run.support import write

PAGE = SOURCE_ROOT / "docs/reference/architecture.md"
PERIOD_NS = 10
BANKS = 3  # one for each operand
CYCLES = 9
WRAPPER = "u_csram.u_wrapper"

# Each row's signal, under u_soc.
WIRES = {
    "core req": "data_req.req",
    "core gnt": "data_rsp.gnt",
    "core rvalid": "data_rsp.rvalid",
    "stage holds it": "u_bus.g_stage.u_stage.busy_o",
    "port req": "u_csram.req_i",
    "port gnt": "u_csram.gnt_o",
    "port rvalid": "u_csram.rvalid_o",
    "decode holds it": f"{WRAPPER}.decoded_valid",
    "1 issue": f"{WRAPPER}.issued",
    "2 read": f"{WRAPPER}.in_flight.read.valid",
    "3 execute": f"{WRAPPER}.in_flight.execute.valid",
    "4 accumulate": f"{WRAPPER}.in_flight.accumulate.valid",
    "5 write": f"{WRAPPER}.in_flight.write.valid",
    "busy": "u_csram.busy_o",
}


def block(language):
    section = PAGE.read_text().partition("### One instruction, cycle by cycle")[2]
    return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]


def drawn():
    """Each row's marks, by its label."""
    rows = (line.split() for line in block("text").splitlines() if line)
    return {" ".join(words[:-CYCLES]): "".join(words[-CYCLES:]) for words in rows}


def simulated(folder):
    """The same rows from the waveform. Cycle 0 is that of the store to the instruction window."""
    api.run(write(folder / "add.c", block("c")), hw="mac16", waves=folder / "add.fst")
    waves = Waveform(str(folder / "add.fst"))

    def changes(name):
        return list(waves[f"TOP.sim_top.u_soc.{name}"].signal)

    def level(name, time):
        return [value for since, value in changes(name) if since <= time][-1]

    start = next(
        time
        for time, _ in changes("u_cpu.clk_i")
        if level("data_req.req", time) and level("data_req.addr", time) >> 29 == 0b101
    )

    def levels(name):
        return [level(name, start + cycle * PERIOD_NS) for cycle in range(CYCLES)]

    rows = {"cycle": "".join(map(str, range(CYCLES)))}
    rows |= {row: "".join(".#"[high] for high in levels(name)) for row, name in WIRES.items()}
    accesses = list(zip(levels("u_csram.bank_en"), levels("u_csram.bank_we"), strict=True))
    for bank in range(BANKS):
        marks = ("RW"[we >> bank & 1] if en >> bank & 1 else "." for en, we in accesses)
        rows[f"bank {bank}"] = "".join(marks)
    return rows


def test_the_diagram_is_the_waveform_of_its_program(tmp_path):
    assert drawn() == simulated(tmp_path)
