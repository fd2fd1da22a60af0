// The observers that a run's options ask for.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "ledger.h"
#include "observer.h"
#include "timeline.h"

#ifndef CORE_MODEL
#include "bus_recorder.h"
#include "conduct.h"
#include "flip_counter.h"
#include "leftovers.h"
#include "run_sampler.h"
#endif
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
    offer<Ledger>("ledger");
    offer<Timeline>("timeline");
#ifndef CORE_MODEL
    offer<BusRecorder>("bus");
    offer<FlipCounter>("flips");
    offer<Conduct>("conduct");
    offer<Leftovers>("leftovers");
    offer<RunSampler>("sampling");
#endif
#ifdef INSPECT
    offer<Profiler>("profile");
    offer<Tracer>("trace");
#endif
#ifdef WAVES
    offer<WaveWriter>("waves");
#endif
  }

  bool empty() const { return attached_.empty(); }

  // Null if it is not attached.
  Observer *find(const std::string &name) {
    for (auto &[its_name, observer] : attached_) {
      if (its_name == name) return observer.get();
    }
    return nullptr;
  }

  void cycle() {
    for (auto &[name, observer] : attached_) observer->cycle();
  }

  uint64_t next_cycle_needed() const {
    uint64_t next = UINT64_MAX;
    for (auto &[name, observer] : attached_) next = std::min(next, observer->next_cycle_needed());
    return next;
  }

  std::string report(std::string members) {
    for (auto &[name, observer] : attached_) {
      members += (members.empty() ? "\"" : ",\"") + name + "\":" + observer->report();
    }
    return "{" + members + "}";
  }

 private:
  template <class Kind>
  void offer(const std::string &name) {
    if (scene_.options.has(name)) attached_.emplace_back(name, std::make_unique<Kind>(scene_));
  }

  const Scene &scene_;
  std::vector<std::pair<std::string, std::unique_ptr<Observer>>> attached_;
};
