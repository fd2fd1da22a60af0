// A build for sampling replaces this file (see csram/sim/probes.py); any other pays nothing.
constexpr bool kSampling = false;
