"""The record of `csram synth`. A sweep's has only the areas and delays."""

from typing import Any

from pydantic import Field

from csram.records.counts import Config
from csram.support.record import Amount, Count, Document, Record, absent
from csram.synth.run_cost import Areas, SocTiming

DEFAULT_REMAPS = 2

Power = dict[str, Amount]  # internal, switching, leakage and total, in mW


class CriticalPath(Record):
    delay_ns: Amount
    start: str
    end: str
    report: str  # the file with OpenSTA's listing of the path, from the cache's folder


class WorkloadPower(Record):
    cycles: Count
    power_mw: Power
    wrapper_mw: Power
    array_mw: Power | None


class FpgaResources(Record):
    luts: Count
    flip_flops: Count
    dsps: Count
    brams: Amount


class Design(SocTiming):
    config: Config
    area_um2: Areas
    area_ge: Areas | None = absent()
    blocks_um2: dict[str, Amount] | None = absent()  # the wrapper, in parts that do not overlap
    macros: dict[str, Count] | None = None  # of the array
    ram_macros: Count | None = None
    critical_path_ns: Amount  # the C-SRAM's own
    critical_path: CriticalPath | None = absent()
    slack_ns: float | None = absent()
    soc_clock_ns: Amount
    soc_clock_limits_ns: dict[str, Amount] | None = absent()
    power_mw: Power | None = absent()
    workloads: dict[str, WorkloadPower] | None = absent()
    artix7_estimate: dict[str, FpgaResources] | None = None


class Change(Record):
    """Noise is the range that the change spans over all the mappings; None if there is one."""

    amount: float
    percent: float | None  # None where there was nothing before
    noise: Amount | None
    noise_percent: Amount | None


class Synthesis(Document):
    tech: str
    clock_ns: Amount | None = absent()  # that power and slack are stated at
    workload: str | None = absent()
    workloads: dict[str, str] | None = absent()
    gate_equivalent_um2: Amount | None = absent()
    clock_gating: bool | None = absent()
    remaps: Count | None = absent()
    designs: dict[str, Design] = Field(min_length=1)  # the one compared against comes first
    changes: dict[str, Change] | None = absent()
    block_changes: dict[str, Change] | None = absent()
    published: dict[str, Any] | None = absent()
    config: Config | None = absent()
    tools: dict[str, str]
