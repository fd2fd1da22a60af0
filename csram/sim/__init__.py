"""The parts of a simulation: its job, memory images, simulators, faults and result."""
