// What ends a run from outside: a signal, the parent's death, or a file that cannot be written.
// Each only raises a flag, so that the simulator can save what it has and report as ever.
#pragma once

#include <poll.h>
#include <sys/prctl.h>

#include <csignal>
#include <optional>
#include <string>

namespace stop {

struct FailedWrite {
  std::string path;
  int error;  // an errno
};

inline volatile std::sig_atomic_t requested = 0;
inline std::optional<FailedWrite> failed_write;  // the first

inline void request(int = 0) { requested = 1; }

inline void fail_write(const std::string &path, int error) {
  if (!failed_write) failed_write = {path, error};
  request();
}

// SIGTERM always stops the run. The other two stay ignored under nohup, or in a background job.
inline void on_signals() {
  for (int number : {SIGINT, SIGHUP}) {
    if (std::signal(number, request) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  std::signal(SIGTERM, request);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  // A write then fails with an error instead.
  for (int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

// False if a stop is requested first.
inline bool await_input(int descriptor) {
  constexpr int kWakeMilliseconds = 100;  // for a signal that comes just before the wait
  pollfd input{descriptor, POLLIN, 0};
  while (!requested && poll(&input, 1, kWakeMilliseconds) <= 0) continue;
  return !requested;
}

}  // namespace stop
