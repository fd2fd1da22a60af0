"""What can be measured. `workload.py` has the protocol, and `registry.py` those who follow it."""
