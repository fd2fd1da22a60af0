"""Hardware with too little memory is told how much a workload needs."""

import re
from dataclasses import replace

import pytest

from csram.config import load_config
from csram.support.errors import InputError
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.variants import find_variant
from tests.command import refusal

SMALL = replace(load_config("mac16"), size_bytes=1 << 12, ram_bytes=1 << 16)


@pytest.fixture
def small(tmp_path):
    (tmp_path / "small.toml").write_text(SMALL.to_toml())
    return tmp_path / "small.toml"


def test_kem_and_compare_name_the_least_sizes_that_will_do(small):
    flags = ("--hw", small, "--impl=nmc-opt", "--sim=fast")
    message = refusal("kem", *flags)
    assert re.search("nmc-opt needs [0-9]+ KiB of C-SRAM .* has 4; .* KiB of RAM .* 64$", message)
    assert "link" not in message and message == refusal("compare", *flags)
    sizes = {key: int(size) for key, size in re.findall(r"(\w+_bytes) = (\d+)", message)}

    def build(sizes):
        variant = find_variant("FrodoKEM-640-SHAKE")
        return Target(variant, find_implementation("nmc-opt"), replace(SMALL, **sizes)).build()

    assert build(sizes).csram_bytes <= sizes["size_bytes"]
    for key, size in sizes.items():
        with pytest.raises(InputError, match=f"{key} = {size}"):
            build(sizes | {key: size // 2})


def test_matmul_names_the_size_that_it_needs(small):
    message = refusal("matmul", "--shape=4,4,4", "--impl=nmc-opt", "--hw", small)
    assert "needs 32 KiB of C-SRAM" in message
