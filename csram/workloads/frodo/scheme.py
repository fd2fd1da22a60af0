"""FrodoKEM's model. It has no input checks: any key of the right length is valid."""

from csram.workloads.frodo import model
from csram.workloads.frodo.variants import VARIANTS, Variant
from csram.workloads.kem.scheme import Scheme

FRODO = Scheme[Variant](model, VARIANTS)
