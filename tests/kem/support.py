"""What the tests of both KEMs share."""

from pathlib import Path

import pytest

from csram.sim.job import Job
from csram.sim.run import simulate
from csram.workloads.kem.firmware import Part
from csram.workloads.kem.runs import check_result, make_job
from tests.shared_models import on_shared_model

ODD_BUFFERS = Part((str(Path(__file__).parent / "firmware" / "odd_buffers.c"),))
ODD_OFFSETS = (1, 3, 1, 3, 1)


def each(argument, values):
    return pytest.mark.parametrize(argument, values, ids=lambda value: value.name)


def run_operation(target, case, sim="fast"):
    """Raises RunError unless the call gives the model's outputs."""
    job = on_shared_model(make_job(target, case, sim))
    return check_result(target, case, job, simulate(job))


def flip(data, offset, bit):
    return data[:offset] + bytes([data[offset] ^ 1 << bit]) + data[offset + 1 :]


def run_on_odd_buffers(target, cases, offsets=ODD_OFFSETS, **settings):
    """Checks all three operations with pk, sk, ct and both shared secrets at these offsets."""
    keygen, encaps, _ = cases
    ct, ss = encaps.expected["ct"], encaps.expected["ss"]
    outputs = {**keygen.expected, "ct": ct, "sent": ss, "received": ss}
    job = Job(
        target.build(ODD_BUFFERS),
        target.config,
        loads={"offsets": bytes(offsets)},
        dumps=tuple(outputs),
        random_bytes=keygen.coins + encaps.coins,
        sim="fast",
        **settings,
    )
    result = simulate(job)
    assert result.exit_code == 0
    for (name, data), offset in zip(outputs.items(), offsets, strict=True):
        assert result.dumps[name] == bytes(offset) + data + bytes(4 - offset), name
    return result
