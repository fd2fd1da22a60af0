// CORE-V's packed arithmetic, on the lanes of a register.
#pragma once

#include <algorithm>

#include "instruction.h"

template <int kBits>
class Packed {
 public:
  static uint32_t add(uint32_t a, uint32_t b) {
    return each_lane([=](int i) { return lane(a, i) + lane(b, i); });
  }

  static uint32_t max(uint32_t a, uint32_t b) {
    return each_lane([=](int i) { return std::max(signed_lane(a, i), signed_lane(b, i)); });
  }

  static uint32_t sra(uint32_t a, uint32_t b) {
    return each_lane([=](int i) { return signed_lane(a, i) >> lane(b, i) % kBits; });
  }

  // Of unsigned lanes.
  static uint32_t dot(uint32_t a, uint32_t b) {
    uint32_t sum = 0;
    for (int i = 0; i < kLanes; i++) sum += lane(a, i) * lane(b, i);
    return sum;
  }

  // Each lane of `choices` numbers a lane of `first` followed by `second`.
  static uint32_t shuffle(uint32_t first, uint32_t second, uint32_t choices) {
    return each_lane([=](int i) {
      const uint32_t choice = lane(choices, i);
      return lane(choice & kLanes ? second : first, choice % kLanes);
    });
  }

 private:
  static constexpr int kLanes = 32 / kBits;

  static uint32_t lane(uint32_t word, int i) { return field(word, kBits * (i + 1) - 1, kBits * i); }
  static int32_t signed_lane(uint32_t word, int i) { return sign_extend(lane(word, i), kBits); }

  template <typename Function>
  static uint32_t each_lane(Function value_of) {
    uint32_t word = 0;
    for (int i = 0; i < kLanes; i++) word |= lane(value_of(i), 0) << kBits * i;
    return word;
  }
};
