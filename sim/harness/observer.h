// The one way to look inside a run. With none attached, the harness's loop does not call them.
#pragma once

#include <string>

#include "host.h"
#include "program_order.h"
#include "top.h"

// What an observer may look at. The references stay good for the whole run.
struct Scene {
  Top &top;
  const Host &host;
  const ProgramOrder &order;
  const Counters &now;  // the cycles before this one
  const Options &options;
};

class Observer {
 public:
  virtual ~Observer() = default;

  // Called once a cycle: its outputs have settled, the host has served its access, and the edge
  // that ends it comes next.
  virtual void cycle() = 0;
  // The fast simulator may leave out the cycles before this one, if the core uses only RAM in them.
  virtual uint64_t next_cycle_needed() const { return 0; }
  // Called when the run has ended, even in a fault. Returns a JSON value.
  virtual std::string report() = 0;
};

// The cycles that the observer NAME is limited to, by the options NAME.first and NAME.last (both
// included) and NAME.region.
class Window {
 public:
  Window(const Scene &scene, const std::string &name) : scene_(scene) {
    const Options &options = scene.options;
    if (options.has(name + ".first")) first_ = options.number(name + ".first");
    if (options.has(name + ".last")) last_ = options.number(name + ".last");
    if (options.has(name + ".region")) region_ = options.text(name + ".region");
  }

  bool is_open() const {
    return first_ <= scene_.now.cycles && scene_.now.cycles <= last_ &&
           (!region_ || scene_.host.regions().is_open(*region_));
  }

 private:
  const Scene &scene_;
  uint64_t first_ = 0, last_ = UINT64_MAX;
  std::optional<std::string> region_;
};
