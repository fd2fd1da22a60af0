"""The real cell library that tests use: osu018 is the quicker to map, but Debian 13 lacks it."""

from csram.synth.technology import describe

REAL_TECH = "osu018" if describe("osu018").cells.liberty.is_file() else "sg13g2"
