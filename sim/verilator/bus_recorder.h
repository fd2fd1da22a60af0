// Writes the data bus's wires to the file bus.file, for every cycle in which the bus is in use or
// its data changes. csram/sim/bus.py reads them.
#pragma once

#include "observer.h"

class BusRecorder : public Observer {
 public:
  explicit BusRecorder(const Scene &scene) : scene_(scene), file_(scene.options.text("bus.file")) {}

  void cycle() override {
    const Vsim_top &top = scene_.top;
    if (!top.data_granted_o && !top.data_answered_o && top.data_wdata_o == last_.wdata &&
        top.data_rdata_o == last_.rdata) {
      return;
    }
    last_ = {uint32_t(scene_.now.cycles), top.data_addr_o,     top.data_wdata_o, top.data_rdata_o,
             top.data_granted_o,          top.data_answered_o, top.data_we_o,    top.data_be_o};
    file_.write(reinterpret_cast<const char *>(&last_), sizeof last_);
  }

  std::string report() override {
    file_.flush();
    return "null";
  }

 private:
  struct Wires {
    uint32_t cycle, address, wdata, rdata;
    uint8_t granted, answered, write, enables;
  };

  const Scene &scene_;
  OutputFile file_;
  Wires last_{};
};
