// The timing rules. The option without=NAME switches one off, so that tests can show that the
// comparison with the RTL depends on each.
#pragma once

#include <stdexcept>
#include <string>

// clang-format off
#define TIMING_RULES(RULE)                                                                        \
  /* The pipeline's */                                                                            \
  RULE(mulh)               /* takes five cycles */                                                \
  RULE(division)           /* takes a cycle for each leading zero of the divisor */               \
  RULE(negative_divisor)   /* counts leading ones instead, less one */                            \
  RULE(misaligned)         /* an access that crosses a word makes two requests */                 \
  RULE(two_outstanding)    /* a request need not wait for the answer to the one before */         \
  RULE(load_use)           /* a load's reader waits for it */                                     \
  RULE(load_overwrite)     /* so does another writer of its register */                           \
  RULE(branch_passes_load) /* a branch need not wait for the bus to answer */                     \
  RULE(early_jump)         /* a jump redirects the fetch before it leaves decode */               \
  RULE(jalr_after_result)  /* its target is not forwarded */                                      \
  RULE(jalr_after_load)    /* nor from the write-back stage */                                    \
  RULE(stale_hazard)       /* an instruction that has left decode, or was killed, still stalls */ \
  RULE(prefetch_depth)     /* two words are fetched ahead */                                      \
  RULE(csr_flush)          /* some CSRs empty the pipeline */                                     \
  RULE(illegal_flush)      /* an illegal instruction takes a cycle more to do so */               \
  RULE(mret)               /* and so does mret */                                                 \
  RULE(late_instret)       /* minstret counts a cycle late */                                     \
  /* The blocks' */                                                                               \
  RULE(block_mulh)                                                                                \
  RULE(block_division)                                                                            \
  RULE(block_load_use)                                                                            \
  RULE(block_load_overwrite)                                                                      \
  RULE(block_early_jump)                                                                          \
  RULE(block_jalr_after_result)                                                                   \
  RULE(block_jalr_after_load)                                                                     \
  RULE(block_jump)              /* its target arrives two cycles after it */                      \
  RULE(block_taken_branch)      /* three cycles after */                                          \
  RULE(block_split_target)      /* one more if the target spans two words */                      \
  RULE(block_jalr_own_register) /* one more if jalr links to its own source */                    \
  RULE(block_load_in_flight)    /* the pipeline is told of a load that ended a block */           \
  RULE(block_store_before_jump) /* the target is fetched before that store lands */               \
  RULE(block_prefetch_reach)    /* and so are the words that follow a block */
// clang-format on

struct Rules {
#define RULE(name) bool name = true;
  TIMING_RULES(RULE)
#undef RULE

  explicit Rules(const std::string &without) {
    bool known = without.empty();
#define RULE(name) known |= !(name = without != #name);
    TIMING_RULES(RULE)
#undef RULE
    if (!known) throw std::invalid_argument("there is no rule " + without);
  }
};
