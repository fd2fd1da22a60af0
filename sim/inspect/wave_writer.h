// Writes every signal to the FST file waves.file. Cycle N starts at N times 10 ns.
#pragma once

#include <sys/stat.h>
#include <verilated_fst_c.h>

#include <csetjmp>

#include "observer.h"

class WaveWriter : public Observer {
 public:
  explicit WaveWriter(const Scene &scene)
      : scene_(scene), window_(scene, "waves"), path_(scene.options.text("waves.file")) {
    scene.top.contextp()->traceEverOn(true);
    scene.top.trace(&file_, kAllLevels);
    file_.set_time_resolution("1ns");
    // The library deletes whatever has the name, a device too, and needs a file that can seek.
    if (struct stat found; stat(path_.c_str(), &found) == 0 && !S_ISREG(found.st_mode)) {
      stop::fail_write(path_, S_ISDIR(found.st_mode) ? EISDIR : ESPIPE);
    } else if (OutputFile trial(path_); !stop::failed_write) {  // this one says why it fails
      checked([&] { file_.open(path_.c_str()); });
    }
    if (!file_.isOpen()) stop::fail_write(path_, errno);
  }

  void cycle() override {
    if (!window_.is_open() || stop::failed_write) return;
    cycles_++;
    checked([&] { file_.dump(scene_.now.cycles * kPeriodNs); });
    // As the harness would do next; nothing acts on this edge.
    scene_.top.clk_i = scene_.top.csram_clk_i = 0;
    scene_.top.eval();
    checked([&] { file_.dump(scene_.now.cycles * kPeriodNs + kPeriodNs / 2); });
  }

  // The cycles written.
  std::string report() override {
    close();
    return std::to_string(cycles_);
  }

 private:
  static constexpr int kAllLevels = 99;
  static constexpr uint64_t kPeriodNs = 10;

  // Newer libraries abort here if a write has failed, which would lose the report.
  void close() {
    static sigjmp_buf aborted;
    std::signal(SIGABRT, [](int) { siglongjmp(aborted, 1); });
    checked([&] {
      if (!sigsetjmp(aborted, 1)) file_.close();
    });
    std::signal(SIGABRT, SIG_DFL);
    if (file_.isOpen() && !stop::failed_write) std::abort();
  }

  // The library ignores a failed write, which shows only in errno.
  template <class Call>
  void checked(Call call) {
    errno = 0;
    call();
    for (int error : {ENOSPC, EDQUOT, EFBIG, EIO}) {
      if (errno == error) stop::fail_write(path_, error);
    }
  }

  const Scene &scene_;
  const Window window_;
  const std::string path_;
  VerilatedFstC &file_ = *new VerilatedFstC;  // never destroyed, since that would close it again
  uint64_t cycles_ = 0;
};
