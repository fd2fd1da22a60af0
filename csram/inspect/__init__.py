"""Looks inside a run on the RTL: profiles, traces and waveforms."""
