"""What the hardware costs: area, delay, power and energy, from synthesis to a cell library."""
