"""Runs Yosys's SAT solver on the assertions of a design."""

from pathlib import Path

from csram.synth.yosys import run_yosys

FORMAL = Path(__file__).parent / "formal"
# Reset is held in the first cycle, and free afterwards. Registers without one start as anything.
PROVE = """
prep -flatten -top {top}; async2sync; chformal -lower; memory_map; opt_clean -purge
select -assert-min 6 t:$assert
sat {goal} -prove-asserts -set-assumes -set-at 1 rst_ni 0
"""
HOLDS = "-tempinduct -verify -maxsteps 5"
FAILS_FROM_RESET = "-tempinduct-baseonly -falsify -maxsteps 7"


def prove_tree(folder, top, tree, goal):
    for name, content in tree.items():
        (folder / name).write_bytes(content)
    script = f"read_slang --single-unit --top {top} {' '.join(tree)}" + PROVE.format(
        top=top, goal=goal
    )
    run_yosys(script, folder, f"proving {top}")
