"""The rules that keep `make test` short."""

from itertools import product
from types import SimpleNamespace

import pytest

from csram.config import load_config
from csram.sim import fast
from tests.tiers import surplus

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(("hw", "banks"), [("full", 2), ("tile", 4)])
def test_a_quick_test_may_not_build_a_model_of_its_own_or_of_the_ordinary_tests(hw, banks):
    with pytest.raises(pytest.fail.Exception, match=f"share no model 'fast' of '{hw}"):
        fast.build_model(load_config(hw, banks=banks))


def test_a_thinned_cross_product_keeps_every_value_in_the_fewest_cases():
    class Case:
        def __init__(self, letter, number):
            self.callspec = SimpleNamespace(params={"letter": letter, "number": number})

    cases = [Case(*pair) for pair in product("abcd", range(3))]
    kept = [case.callspec.params for case in set(cases) - set(surplus(cases))]
    assert sorted(each["letter"] for each in kept) == list("abcd")
    assert {each["number"] for each in kept} == {0, 1, 2}
