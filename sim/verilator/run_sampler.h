// Samples a run for the power calculator, apart for each phase of each set of open regions.
// With sampling.folder=DIR, it reads DIR/plan and writes DIR/samples.
#pragma once

#include "activity.h"
#include "observer.h"

class RunSampler : public Observer {
 public:
  explicit RunSampler(const Scene &scene)
      : regions_(scene.host.regions()),
        folder_(scene.options.text("sampling.folder")),
        sampler_(*scene.top.contextp(), folder_ + "/plan") {}

  void cycle() override {
    if (markers_ != regions_.markers()) sampler_.enter(regions_.position());
    markers_ = regions_.markers();
    sampler_.on_cycle();
  }

  std::string report() override {
    const std::string path = folder_ + "/samples";
    try {
      sampler_.write(path);
    } catch (const std::system_error &error) {
      stop::fail_write(path, error.code().value());
    }
    return "null";
  }

 private:
  const Regions &regions_;
  const std::string folder_;
  ActivitySampler sampler_;
  uint64_t markers_ = 0;
};
