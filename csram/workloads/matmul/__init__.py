"""B = AS + E mod 2^16, of any shape: the product behind `csram matmul`."""
