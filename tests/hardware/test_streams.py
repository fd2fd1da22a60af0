"""Random streams: the RTL does what the numpy model does."""

import pytest

from csram.config import load_config
from csram.verify.check import check_streams, small
from csram.verify.testbench import Testbench


@pytest.mark.slow
@pytest.mark.parametrize("hardware", ["mac16", "full"])
def test_rtl_matches_the_model_on_every_instruction(hardware: str) -> None:
    config = small(load_config(hardware))
    assert check_streams(Testbench.build(config), 30_000).missed(config) == []
