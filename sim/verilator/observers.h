// The observers that a run's options ask for.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "bus_recorder.h"
#include "conduct.h"
#include "flip_counter.h"
#include "leftovers.h"
#include "observer.h"
#include "run_sampler.h"
#include "timeline.h"

#ifdef INSPECT
#include "profiler.h"
#include "tracer.h"
#endif
#ifdef WAVES
#include "wave_writer.h"
#endif

class Observers {
 public:
  explicit Observers(const Scene &scene) : scene_(scene) {
    offer<BusRecorder>("bus");
    offer<FlipCounter>("flips");
    offer<Conduct>("conduct");
    offer<Leftovers>("leftovers");
    offer<RunSampler>("sampling");
    offer<Timeline>("timeline");
#ifdef INSPECT
    offer<Profiler>("profile");
    offer<Tracer>("trace");
#endif
#ifdef WAVES
    offer<WaveWriter>("waves");
#endif
  }

  bool empty() const { return attached_.empty(); }

  void cycle() {
    for (auto &[name, observer] : attached_) observer->cycle();
  }

  std::string report() {
    std::string members;
    for (auto &[name, observer] : attached_) {
      members += (members.empty() ? "\"" : ",\"") + name + "\":" + observer->report();
    }
    return "{" + members + "}";
  }

 private:
  template <class Kind>
  void offer(const std::string &name) {
    if (scene_.options.has(name)) attached_[name] = std::make_unique<Kind>(scene_);
  }

  const Scene scene_;
  std::map<std::string, std::unique_ptr<Observer>> attached_;
};
