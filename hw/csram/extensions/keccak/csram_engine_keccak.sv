// A Keccak sponge that absorbs from the array and squeezes into it, at any byte of its rate.
//
// Absorbing reads one word of the state, adds to it and writes it back, so the state needs no
// adder of its own for each bit. The same path pads, and clears all words at once.

module csram_engine_keccak
  import csram_pkg::*;
  import csram_queue_pkg::*;
  import csram_keccak_pkg::*;
  import csram_isa_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic valid_i,
    input  job_t job_i,
    output logic done_o,

    output request_t          request_o,
    output line_data_t        wdata_o,
    output line_mask_t        wmask_o,
    input  logic              granted_i,
    input  logic              rvalid_i,
    input  logic       [63:0] rdata_i
);
  localparam int unsigned RoundsPerCycle = csram_config_pkg::KeccakRoundsPerCycle;
  localparam bit Buffered = csram_config_pkg::KeccakBuffered != 0;
  localparam int unsigned WantedWords = csram_config_pkg::KeccakSqueezeWords;
  localparam int unsigned ChunkWords = WantedWords < Words ? WantedWords : Words;
  localparam int unsigned MaxRateWords = 21;

  typedef logic [MaxRateWords-1:0][63:0] block_t;

  typedef enum logic [1:0] {
    Absorbing,
    EndingPad,  // the padding byte is in; the rate's last bit is next
    Squeezing,
    Unset       // after reset, until the state has been cleared
  } phase_e;

  typedef enum logic [2:0] {
    Wait,
    Clear,
    Read,
    Pad,
    Permute,
    NextBlock,
    Write,
    Finish
  } action_e;

  // What to do with a word that is on its way from memory.
  typedef struct packed {
    logic       valid;
    logic [4:0] word;
    logic [2:0] turn;   // bytes to rotate it by
    logic [7:0] bytes;
  } arrival_t;

  state_t state_q;
  block_t block;  // the bytes that are squeezed
  phase_e phase_q;
  logic [4:0] rate_words_q, round_q;
  logic [7:0] padding_q, position_q, rate;
  logic ahead_q;  // the permutation that follows this block has started
  logic begun_q, cleared_q;
  length_t absorbed_q, squeezed_q;
  arrival_t requested_q, arriving_q;

  assign rate = {rate_words_q, 3'b000};

  function automatic logic [7:0] least(logic [7:0] a, int unsigned b);
    return 32'(a) < b ? a : 8'(b);
  endfunction

  // ---------------------------------------------------------------- What to do in this cycle

  action_e action;
  logic [7:0] step;  // the bytes that a read or write moves
  logic [7:0] room;  // the most that a write could move, were the job longer
  logic permutes, absorbs, squeezes, last_write;
  length_t to_absorb, to_squeeze;
  int unsigned line_offset;

  always_comb begin
    action = Wait;
    {step, room, to_absorb, to_squeeze, line_offset, absorbs, squeezes, last_write} = 'x;
    permutes = round_q != '0;
    request_o = '0;
    if (valid_i) begin
      to_absorb = job_i.source_bytes - absorbed_q;
      to_squeeze = job_i.dest_bytes - squeezed_q;
      // Quicker than testing the differences, and the banks' arbiters wait for these.
      absorbs = job_i.source_bytes != absorbed_q;
      squeezes = job_i.dest_bytes != squeezed_q;
      line_offset = (8 * 32'(job_i.dest) + 32'(squeezed_q)) % LineBytes;

      if (!begun_q && (phase_q == Unset || job_i.opcode inside {OpSponge, OpHash} ||
                       (job_i.opcode == OpAbsorb && phase_q == Squeezing)))
        action = Clear;
      else if (absorbs && position_q != rate) action = Read;
      else if (squeezes && position_q != rate && phase_q == Squeezing) action = Write;
      else if (requested_q.valid || arriving_q.valid || round_q != '0) action = Wait;
      else if (!absorbs && (job_i.opcode inside {OpSponge, OpAbsorb} ||
                                   (phase_q == Squeezing && !squeezes)))
        action = Finish;
      else if (position_q != rate) action = Pad;
      else action = ahead_q ? NextBlock : Permute;

      if (action == Permute) permutes = 1'b1;
      if (action == NextBlock && Buffered && phase_q == Squeezing && 32'(to_squeeze) > 32'(rate))
        permutes = 1'b1;

      if (action == Read) begin
        step = least(least(8'd8 - 8'(position_q[2:0]), 8 - 32'(absorbed_q[2:0])), 32'(to_absorb));
        request_o = '{valid: 1'b1, write: 1'b0, word: job_i.source + word_t'(absorbed_q >> 3)};
      end
      if (action == Write) begin
        room = least(least(rate - position_q, 8 * ChunkWords - 32'(position_q[2:0])), LineBytes - line_offset);
        last_write = 32'(to_squeeze) <= 32'(room);
        step = last_write ? 8'(to_squeeze) : room;
        request_o = '{valid: 1'b1, write: 1'b1, word: job_i.dest + word_t'(squeezed_q >> 3)};
      end
    end
  end

  assign done_o = action == Finish || (action == Write && granted_i && last_write);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q <= Unset;
      rate_words_q <= 5'(MaxRateWords);  // SHAKE128
      padding_q <= 8'h1F;
      {round_q, position_q, ahead_q, begun_q, cleared_q} <= '0;
      {absorbed_q, squeezed_q, requested_q, arriving_q}  <= '0;
    end else if (valid_i) begin
      begun_q <= !done_o;
      cleared_q <= action == Clear;
      arriving_q <= requested_q;
      requested_q.valid <= 1'b0;
      if (permutes) round_q <= 32'(round_q) == Rounds - RoundsPerCycle ? '0 : round_q + 5'(RoundsPerCycle);
      if (granted_i) position_q <= position_q + step;

      case (action)
        Clear: begin
          if (job_i.opcode == OpSponge) {rate_words_q, padding_q} <= job_i.immediate[12:0];
          phase_q <= Absorbing;
          position_q <= '0;
        end
        Read:
        if (granted_i) begin
          absorbed_q <= absorbed_q + length_t'(step);
          requested_q <= '{
              valid: 1'b1,
              word: position_q[7:3],
              turn: position_q[2:0] - absorbed_q[2:0],
              bytes: ~(8'hFF << step) << position_q[2:0]
          };
        end
        Pad: begin
          phase_q <= phase_q == Absorbing ? EndingPad : Squeezing;
          if (phase_q == EndingPad) position_q <= rate;
        end
        Permute: ahead_q <= 1'b1;
        NextBlock: begin
          ahead_q <= permutes;
          position_q <= '0;
        end
        Write:   if (granted_i) squeezed_q <= squeezed_q + length_t'(room);
        default: ;
      endcase
      if (done_o) {absorbed_q, squeezed_q} <= '0;
    end
  end

  // ---------------------------------------------------------------- The state

  logic [4:0] word;
  logic [63:0] addend, updated;

  always_comb begin
    word = position_q[7:3];
    {addend, updated} = 'x;
    if (valid_i) begin
      {addend, updated} = '0;
      if (arriving_q.valid) begin
        word = arriving_q.word;
        for (int i = 0; i < 8; i++) begin
          if (arriving_q.bytes[i]) addend[8*i+:8] = rdata_i[8*3'(3'(i)-arriving_q.turn)+:8];
        end
      end else if (phase_q == EndingPad) begin
        word = rate_words_q - 1'b1;
        addend[63] = 1'b1;
      end else addend = 64'(padding_q) << 8 * position_q[2:0];
      if (action != Clear) updated = word_of(state_q[MaxRateWords-1:0], word) ^ addend;
    end
  end

  function automatic logic [63:0] word_of(block_t words, logic [4:0] index);
    word_of = '0;
    for (int i = 0; i < MaxRateWords; i++) if (index == 5'(i)) word_of |= words[i];
  endfunction

  function automatic state_t permuted(state_t state);
    permuted = state;
    for (int i = 0; i < RoundsPerCycle; i++) permuted = round(permuted, round_q | 5'(i));
  endfunction

  always_ff @(posedge clk_i) begin
    if (permutes) state_q <= permuted(state_q);
    else if (valid_i) begin
      for (int i = 0; i < 25; i++) begin
        if (i >= MaxRateWords) begin
          if (action == Clear) state_q[i] <= '0;
        end else if (action == Clear || ((arriving_q.valid || action == Pad) && word == 5'(i)))
          state_q[i] <= updated;
      end
    end
  end

  // ---------------------------------------------------------------- Squeezing

  if (Buffered) begin : g_buffered
    // Copying a state that has just been cleared wipes the buffer.
    always_ff @(posedge clk_i) begin
      if (action == NextBlock || cleared_q) block <= state_q[MaxRateWords-1:0];
    end
  end else begin : g_direct
    assign block = state_q[MaxRateWords-1:0];

    logic unused;
    assign unused = cleared_q;
  end

  function automatic line_mask_t bytes_below(int unsigned limit);
    return ~({LineBytes{1'b1}} << limit);
  endfunction

  // The chunk is turned so that each byte lands on its place in the line, and repeated across it.
  logic [ChunkWords-1:0][63:0] chunk;

  always_comb begin
    chunk   = 'x;
    wdata_o = 'x;
    wmask_o = 'x;
    if (action == Write) begin
      for (int i = 0; i < ChunkWords; i++) chunk[i] = word_of(block, word + 5'(i));
      chunk = (64 * ChunkWords)'({chunk, chunk} >> 8 * ((32'(position_q[2:0]) - line_offset) % (8 * ChunkWords)));
      wdata_o = {(Words / ChunkWords) {chunk}};
      // Each limit has a mask of its own, since the macros' enables cannot wait for `step`.
      wmask_o = ~bytes_below(line_offset) &
          bytes_below(line_offset + 32'(8'(rate - position_q))) &
          bytes_below(line_offset + 8 * ChunkWords - 32'(position_q[2:0])) &
          bytes_below(line_offset + 32'(to_squeeze));
    end
  end

  logic unused;
  assign unused = ^{job_i.immediate[31:13], rvalid_i};

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    // The state takes a round whenever `permutes` is set, but the count moves only during a job.
    RoundCountFollowsState : assert (valid_i || !permutes);
    // `permuted` numbers a cycle's rounds with an OR, and the count wraps at one value only.
    RoundCountIsAligned : assert (32'(round_q) < Rounds && 32'(round_q) % RoundsPerCycle == 0);
    // A round takes the whole state, so any other write to it in that cycle would be lost.
    NoWriteDuringARound : assert (!permutes || !(arriving_q.valid || action inside {Clear, Pad}));
    // Arrivals are counted off from their grants, which relies on the slot's latency.
    WordArrivesWhenExpected : assert (arriving_q.valid == rvalid_i);
  end
`endif
endmodule
