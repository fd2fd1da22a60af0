"""FrodoKEM on the test build of the SoC, with a slow bus and with a random state at power-on."""

from dataclasses import replace

import pytest

from csram.sim.run import simulate
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.kem.runs import check_result, make_job
from tests.frodo.support import SMALL_AES, SMALL_SHAKE, make_target, record_cases
from tests.hardware.checked_soc import DELAYS, checked_soc

pytestmark = pytest.mark.slow

each_target = pytest.mark.parametrize(
    ("variant", "implementation", "hw"),
    [
        (SMALL_SHAKE, "nmc-opt", "mac16"),
        (SMALL_SHAKE, "opt-hash", "hash"),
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
def test_random_contents_at_power_on_change_no_result_and_no_cycle(variant, implementation, hw):
    target = make_target(variant, find_implementation(implementation), hw)
    for seed, case in enumerate(record_cases(variant)):
        assert run(target, case, power_on_seed=seed).regions == run(target, case).regions


def test_the_test_build_takes_the_same_cycles_as_the_ordinary_one():
    target = make_target(SMALL_SHAKE, find_implementation("nmc-full"))
    case = record_cases(SMALL_SHAKE)[-1]
    checked = run(target, case, observers=(checked_soc(target.config),))
    assert checked.regions == run(target, case).regions


def test_the_power_on_seed_reaches_registers_that_have_no_reset():
    target = make_target(SMALL_SHAKE, find_implementation("nmc-full"))
    case, observers = record_cases(SMALL_SHAKE)[0], (checked_soc(target.config),)

    def never_written(seed):
        # With SHAKE, nothing writes the AES engine's state.
        leftovers = run(target, case, observers=observers, power_on_seed=seed).observed["leftovers"]
        (state,) = (text for name, text in leftovers.items() if name.endswith("u_aes.state_q"))
        return state

    assert never_written(None) == "00" * 16
    assert len({never_written(seed) for seed in (None, 1, 2)}) == 3
