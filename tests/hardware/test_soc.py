"""FrodoKEM on the test build of the SoC, with a slow bus and with a random state at power-on."""

from dataclasses import replace

import pytest

from csram.sim.run import simulate
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.kem.runs import check_result, make_job
from tests.frodo.support import SMALL_AES, SMALL_SHAKE, make_target, record_cases
from tests.hardware.checked_soc import DELAYS, checked_soc
from tests.tiers import long

each_target = pytest.mark.parametrize(
    ("variant", "implementation", "hw"),
    [
        long(SMALL_SHAKE, "nmc-opt", "mac16"),
        (SMALL_SHAKE, "simd-hash", "corev-hash"),
        (SMALL_SHAKE, "nmc-full", "full"),
        (SMALL_AES, "nmc-full", "full"),
        (SMALL_SHAKE, "nmc-full", "tile"),
    ],
    ids=lambda value: getattr(value, "name", value),
)


def run(target, case, **changes):
    """Raises an error unless the outputs are the model's."""
    job = replace(make_job(target, case), **changes)
    result = simulate(job)
    check_result(target, case, job, result)
    return result


def by_phase(result):
    phases = result.regions["kem"].phases
    return {name: (phase.instructions, phase.csram_instructions) for name, phase in phases.items()}


@each_target
def test_random_delays_on_every_link_cost_only_time(variant, implementation, hw):
    target = make_target(variant, find_implementation(implementation), hw)
    checked = checked_soc(target.config)
    for seed, case in enumerate(record_cases(variant)):
        prompt = run(target, case, observers=(checked,))
        delayed = run(target, case, observers=(checked, DELAYS), power_on_seed=seed)
        assert delayed.instructions == prompt.instructions
        assert by_phase(delayed) == by_phase(prompt)
        assert delayed.cycles > 1.2 * prompt.cycles


@each_target
def test_random_state_random_x_and_a_free_clock_change_no_result_and_no_cycle(
    variant, implementation, hw
):
    target = make_target(variant, find_implementation(implementation), hw)
    checked = (checked_soc(target.config),)
    sim = "verilator" if hw == "full" else "fast"  # which counts the same cycles, and is built
    for seed, case in enumerate(record_cases(variant)):
        random = run(target, case, observers=checked, power_on_seed=seed)
        assert random.regions == run(target, case, sim=sim).regions


def leftover(variable, seed=None):
    target = make_target(SMALL_SHAKE, find_implementation("nmc-full"))
    case, observers = record_cases(SMALL_SHAKE)[0], (checked_soc(target.config),)
    leftovers = run(target, case, observers=observers, power_on_seed=seed).observed["leftovers"]
    (value,) = (text for name, text in leftovers.items() if name.endswith(variable))
    return value


# With SHAKE, nothing writes the AES engine's state, and an idle unit's result is 'x.
@pytest.mark.parametrize("variable", ["u_aes.state_q", "u_mac16.result_o"])
def test_the_power_on_seed_reaches_unreset_registers_and_undefined_values(variable):
    assert leftover(variable) == "00" * 16
    assert len({leftover(variable, seed) for seed in (None, 1, 2)}) == 3
