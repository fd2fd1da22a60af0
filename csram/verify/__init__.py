"""Tests the C-SRAM's RTL against its numpy model."""
