"""What the key-encapsulation workloads share: cases, firmware, runs and key files."""
