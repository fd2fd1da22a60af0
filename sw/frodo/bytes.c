// For programs written against earlier releases: the code is in sw/lib.
#include "../lib/bytes.c"
