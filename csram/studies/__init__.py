"""Measurements that take several runs or tools: compare, sweep, ext check, synth and bench."""
