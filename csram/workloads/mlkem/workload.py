"""ML-KEM as a workload."""

import re

from csram.workloads.kem.cases import make_cases
from csram.workloads.kem.workload import Calls, Kem, Request
from csram.workloads.mlkem import other_designs, variants
from csram.workloads.mlkem.firmware import Target
from csram.workloads.mlkem.implementations import (
    DEFAULT_IMPLEMENTATION,
    IMPLEMENTATIONS,
    Implementation,
)
from csram.workloads.mlkem.scheme import MLKEM
from csram.workloads.mlkem.variants import Variant
from csram.workloads.published import Published
from csram.workloads.workload import Options, Setup


class MlKem(Kem[Variant, Calls[Variant], Implementation]):
    name = Target.workload
    scheme = MLKEM
    implementations = IMPLEMENTATIONS
    default_implementation = default_of_kem = DEFAULT_IMPLEMENTATION
    variant_names = "ML-KEM-(512|768|1024)"
    phases = Target.phases
    baseline_groups = (("opt",), ("simd",), ("simd-hash", "opt-hash"))

    def owns(self, name: str) -> bool:
        return bool(re.search(r"ml.?kem|kyber", name, re.IGNORECASE))

    def parameters(self, name: str, options: Options) -> Variant:
        return variants.find_variant(name)

    def calls(self, parameters: Variant, options: Options, request: Request) -> Calls[Variant]:
        cases = make_cases(MLKEM, parameters, **vars(request))
        return Calls(parameters, {str(case.operation): case for case in cases})

    def target(self, setup: Setup[Calls[Variant], Implementation]) -> Target:
        return Target(setup.variant.parameters, setup.implementation, setup.config)

    def published(self, variant: str) -> Published:
        return other_designs.published(variant)
