// Copies of the whole simulation, made by fork(). A copy can run ahead or run again, and the real
// run stays where it is. Only one process runs at a time, so they share the standard streams.
#pragma once

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "stop.h"

// A child process that is given one number, and gives one back.
class Copy {
 public:
  template <class Work>
  explicit Copy(Work work) {
    int down[2], up[2];
    if (pipe(down) || pipe(up) || (pid_ = fork()) < 0) die("cannot copy the simulation");
    const bool is_child = pid_ == 0;
    in_ = is_child ? down[0] : up[0];
    out_ = is_child ? up[1] : down[1];
    close(is_child ? down[1] : up[1]);
    close(is_child ? up[0] : down[0]);
    if (!is_child) return;
    uint64_t number;
    if (receive(number)) send(work(number));
    std::_Exit(EXIT_SUCCESS);  // the buffers of open files are the parent's to write
  }

  Copy(const Copy &) = delete;

  ~Copy() {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
    close(in_);
    close(out_);
  }

  // The copy has stood still since it was made. It runs once.
  uint64_t run(uint64_t number = 0) {
    // A copy that gives no answer has lost its listener, or been killed.
    if (send(number) && receive(number)) return number;
    stop::request();
    return 0;
  }

 private:
  [[noreturn]] static void die(const char *what) {
    std::perror(what);
    std::_Exit(EXIT_FAILURE);
  }

  bool send(uint64_t number) const { return write(out_, &number, 8) == 8; }
  bool receive(uint64_t &number) const {
    return stop::await_input(in_) && read(in_, &number, 8) == 8;
  }

  pid_t pid_ = 0;
  int in_ = -1, out_ = -1;
};
