// Plays a script to the C-SRAM's OBI port, as fast as the port takes it.
//
//   Vtestbench [SCRIPT]
//
// Numbers are hexadecimal, and `#` starts a comment line.
//   store ADDRESS DATA ENABLES    prints: the cycle of the grant, 0, the fault code
//   load ADDRESS [= DATA]         prints: the cycle of the grant, the data, the fault code
//   pause CYCLES                  leaves the bus idle
//   fill BYTES                    waits for idle, and overwrites the array
//   ram BYTES                     waits for idle, and gives the manager port a RAM of these bytes
//   dump                          waits for idle; prints: the cycle, register, array and RAM
//
// A load that does not give its DATA, a failed assertion or a hang ends the run with status 1.
#include <Vtestbench.h>
#include <verilated_cov.h>
#include <verilated_syms.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "idle_check.h"
#include "slow_ram.h"

namespace {

constexpr uint64_t kHangCycles = 1 << 18;
constexpr uint32_t kWatchedCycles = 4;  // by the idle check, after each dump
constexpr char kDigits[] = "0123456789abcdef";

[[noreturn]] void fail(const std::string &why, uint64_t cycle) {
  std::printf("error: %s, in cycle %lu\n", why.c_str(), cycle);
  std::exit(1);
}

class Testbench {
 public:
  explicit Testbench(VerilatedContext &context) : top_(&context), idle_check_(context) {
    top_.req_i = top_.ram_gnt_i = top_.ram_rvalid_i = 0;
    // An asynchronous reset acts on its falling edge, so it has to start high.
    top_.clk_i = 0;
    for (int level : {1, 0, 1}) {
      top_.rst_ni = level;
      top_.eval();
    }
    bank_bytes_ = top_.size_bytes_o / top_.banks_o;
    for (uint32_t bank = 0; bank < top_.banks_o; bank++) {
      char scope[64];
      std::snprintf(scope, sizeof scope, "TOP.testbench.u_csram.g_bank[%u].u_bank", bank);
      banks_.push_back(static_cast<uint8_t *>(context.scopeFind(scope)->varFind("mem")->datap()));
    }
  }

  void play(const char *line) {
    unsigned address, data, enables, cycles;
    if (std::sscanf(line, "store %x %x %x", &address, &data, &enables) == 3) {
      transact(true, address, data, enables);
    } else if (const int fields = std::sscanf(line, "load %x = %x", &address, &data); fields > 0) {
      transact(false, address, std::rand(), 0xF);
      if (fields == 2 && answers_.back().data != data) fail("a load gave other data", now_);
    } else if (std::sscanf(line, "pause %x", &cycles) == 1) {
      while (cycles--) idle_cycle();
    } else if (!std::strncmp(line, "fill ", 5)) {
      fill(line + 5);
    } else if (!std::strncmp(line, "ram ", 4)) {
      drain();
      ram_.bytes.resize(std::strspn(line + 4, kDigits) / 2);
      parse(line + 4, ram_.bytes.data(), ram_.bytes.size());
    } else if (!std::strncmp(line, "dump", 4)) {
      dump();
    } else if (!std::strchr("#\r\n", line[0])) {
      fail("the script has an unknown command", now_);
    }
  }

  // A fault can come many cycles after its grant, so answers are printed once all is idle.
  void drain() {
    for (const uint64_t start = now_; top_.busy_o; idle_cycle()) {
      if (now_ - start > kHangCycles) fail("the C-SRAM stays busy", now_);
    }
    for (const Answer &answer : answers_) {
      std::printf("%lx %x %x\n", answer.cycle, answer.data, answer.fault);
    }
    answers_.clear();
  }

 private:
  struct Answer {
    uint64_t cycle;
    uint32_t data, fault;
  };

  // Ends the cycle. Returns whether it granted a request.
  bool cycle() {
    top_.clk_i = 0;
    top_.eval();
    const bool granted = top_.req_i && top_.gnt_o;
    if (top_.fault_o) {
      if (last_instruction_ >= answers_.size()) fail("a fault without an instruction", now_);
      answers_[last_instruction_].fault = top_.fault_o;
    }
    ram_.serve(top_);
    const bool watched = idle_check_.watches(!top_.req_i && !top_.busy_o);
    top_.clk_i = 1;
    top_.eval();
    if (watched) check_idle_edge();
    ram_.drive(top_, ++now_);
    return granted;
  }

  void check_idle_edge() {
    top_.clk_i = 0;
    top_.eval();
    if (const std::string changed = idle_check_.changed(); !changed.empty()) {
      fail("IdleChangesNoRegister: the simulators stop an idle C-SRAM's clock, but " + changed +
               " still changes after " + std::to_string(IdleCheck::kSettlingCycles) + " cycles",
           now_);
    }
  }

  // Without a request, the other signals may hold anything.
  void idle_cycle() {
    top_.req_i = 0;
    top_.we_i = std::rand() & 1;
    top_.be_i = std::rand() & 0xF;
    top_.addr_i = static_cast<uint32_t>(std::rand()) << 1;
    top_.wdata_i = std::rand();
    cycle();
  }

  void transact(bool write, uint32_t address, uint32_t data, uint32_t enables) {
    top_.req_i = 1;
    top_.we_i = write;
    top_.be_i = enables;
    top_.addr_i = address;
    top_.wdata_i = data;
    for (const uint64_t start = now_; !cycle();) {
      if (now_ - start > kHangCycles) fail("a request is never granted", now_);
    }
    if (address >> 29 == 0b101) last_instruction_ = answers_.size();
    answers_.push_back({now_ - 1, top_.rdata_o, 0});
  }

  void fill(const char *hex) {
    drain();
    if (std::strspn(hex, kDigits) != 2 * top_.size_bytes_o) {
      fail("a fill must give the whole array", now_);
    }
    // The wrapper may keep a copy of a line until it sees a write to that line's bank.
    for (uint32_t at = 0; at < top_.size_bytes_o; at += bank_bytes_) transact(true, at, 0, 0xF);
    answers_.clear();
    for (uint8_t *bank : banks_) hex = parse(hex, bank, bank_bytes_);
  }

  // Returns what is left.
  static const char *parse(const char *hex, uint8_t *bytes, size_t size) {
    const auto digit = [&hex] { return *hex > '9' ? *hex++ - 'a' + 10 : *hex++ - '0'; };
    for (size_t i = 0; i < size; i++) {
      const int high = digit();
      bytes[i] = high << 4 | digit();
    }
    return hex;
  }

  static void print(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
      const uint8_t byte = static_cast<const uint8_t *>(bytes)[i];
      putchar_unlocked(kDigits[byte >> 4]);
      putchar_unlocked(kDigits[byte & 15]);
    }
  }

  void dump() {
    drain();
    std::printf("%lx ", now_);
    print(&top_.register_o, sizeof top_.register_o);
    std::putchar(' ');
    for (const uint8_t *bank : banks_) print(bank, bank_bytes_);
    if (!ram_.bytes.empty()) std::putchar(' ');
    print(ram_.bytes.data(), ram_.bytes.size());
    std::putchar('\n');
    for (uint32_t i = 0; i < IdleCheck::kSettlingCycles + kWatchedCycles; i++) idle_cycle();
  }

  Vtestbench top_;
  IdleCheck idle_check_;
  SlowRam ram_;
  std::vector<uint8_t *> banks_;
  uint32_t bank_bytes_;
  std::vector<Answer> answers_;
  size_t last_instruction_ = 0;
  uint64_t now_ = 0;
};

}  // namespace

int main(int argc, char **argv) {
  VerilatedContext context;
  context.randReset(2);  // memories and unreset registers start with random contents
  context.randSeed(1);
  context.commandArgs(argc, argv);
  std::FILE *script = std::fopen(argc > 1 ? argv[1] : "example.txt", "r");
  if (!script) fail("cannot read the script", 0);

  Testbench testbench(context);
  char *line = nullptr;
  for (size_t capacity = 0; getline(&line, &capacity, script) > 0;) testbench.play(line);
  testbench.drain();
  context.coveragep()->forcePerInstance(true);
  context.coveragep()->write("coverage.dat");
  std::puts("passed");
}
