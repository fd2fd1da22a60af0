// AES-128 in counter mode. Blocks circle a ring of stages, a round in each: ten laps of one stage, or
// two laps of five, where new blocks and returning ones enter by turns. The last round's result goes
// straight to the bank, in the cycle that also starts another block, and the ring waits for the write.

module csram_engine_aes
  import csram_pkg::*;
  import csram_queue_pkg::*;
  import csram_aes_pkg::*;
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
  localparam int unsigned Stages = csram_config_pkg::AesStages;
  localparam int unsigned Interval = Rounds / Stages;  // cycles from a block to the next
  // The counter steps a part in each cycle.
  localparam int unsigned Parts = Stages == 1 ? 8 : 2, PartBytes = 16 / Parts;

  typedef logic [PartBytes-1:0][7:0] part_t;

  block_t key_q, round_key_q;
  block_t [Stages-1:0] state_q;
  part_t [Parts-1:0] counter_q;
  logic [7:0] constant_q;  // the key schedule's, which also counts the oldest block's rounds
  logic [1:0] requested_q, received_q;  // words of the source
  logic encrypting_q;
  length_t written_q;

  logic expanding;  // these ten rounds only run the key schedule
  logic enters;  // the first stage takes the counter next, and not the last stage's block
  logic schedules, restarts_schedule;
  logic [Parts-1:0] turn;  // the counter's part that steps, from the least significant
  block_t next_round_key, last_key;
  block_t [Stages-1:0] entry_keys;  // what is added on the way into each stage

  // ---------------------------------------------------------------- The job

  logic sets_key, last_round, writes;
  block_t [Stages-1:0] shifted;
  block_t round_key, encrypted;
  word_t word;
  length_t left;
  logic [4:0] step;  // the bytes that a write moves

  assign sets_key   = job_i.opcode == csram_isa_pkg::OpAeskey;
  assign last_round = encrypting_q && constant_q == Constants[Rounds];
  assign writes     = last_round && !expanding;

  always_comb begin
    {round_key, shifted} = 'x;
    if (encrypting_q) begin
      round_key = next_key(round_key_q, constant_q);
      for (int s = 0; s < Stages; s++) shifted[s] = substitute_and_shift(state_q[s]);
    end
  end

  always_comb begin
    {encrypted, word, left, step} = 'x;
    request_o = '0;
    wdata_o = 'x;
    wmask_o = 'x;
    if (valid_i && requested_q != 2'd2)
      request_o = '{valid: 1'b1, write: 1'b0, word: job_i.source + word_t'(requested_q)};
    if (writes) begin
      word = job_i.dest + word_t'(written_q >> 3);
      left = job_i.dest_bytes - written_q;
      // A block that straddles two lines takes two writes.
      step = written_q[3] || 32'(word) % Words == Words - 1 ? 5'd8 : 5'd16;
      if (left < length_t'(step)) step = 5'(left);
      request_o = '{valid: 1'b1, write: 1'b1, word: word};

      encrypted = shifted[Stages-1] ^ last_key;
      if (Words > 1 ? job_i.dest[0] : written_q[3]) encrypted = {encrypted[7:0], encrypted[15:8]};
      wdata_o = LineBits'({((Words + 1) / 2) {encrypted}});
      wmask_o = ~({LineBytes{1'b1}} << step) << 8 * (32'(word) % Words);
    end
  end

  logic loaded, advances;

  assign loaded = received_q == 2'd2 && !encrypting_q;
  assign done_o = (loaded && job_i.dest_bytes == '0) || (writes && granted_i && left == length_t'(step));
  assign advances = !done_o && (writes ? granted_i && (written_q[3] || step[4]) : loaded || encrypting_q);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {key_q, requested_q, received_q, encrypting_q, written_q} <= '0;
    else if (done_o) begin
      if (sets_key) key_q <= counter_q;
      {requested_q, received_q, encrypting_q, written_q} <= '0;
    end else if (valid_i) begin
      if (granted_i && !writes) requested_q <= requested_q + 1'b1;
      if (granted_i && writes) written_q <= written_q + length_t'(step);
      if (rvalid_i) received_q <= received_q + 1'b1;
      if (loaded) encrypting_q <= 1'b1;
      if (last_round && expanding) encrypting_q <= 1'b0;
    end
  end

  // ---------------------------------------------------------------- The ring
  // Blocks go on entering to the end of a job, so even a job of one block overwrites every stage.

  always_comb begin
    next_round_key = 'x;
    if (valid_i) next_round_key = restarts_schedule ? key_q : round_key;
  end

  always_ff @(posedge clk_i) begin
    if (advances) begin
      state_q[0] <= (enters ? counter_q : mix_columns(shifted[Stages-1])) ^ entry_keys[0];
      for (int s = 1; s < Stages; s++) state_q[s] <= mix_columns(shifted[s-1]) ^ entry_keys[s];
      if (schedules) round_key_q <= next_round_key;
      constant_q <= loaded ? Constants[1] : last_round ? Constants[Rounds+1-Interval] : double(constant_q);
    end
  end

  if (Stages == 1) begin : g_running_keys
    // The key schedule runs beside each block.
    assign expanding = 1'b0;
    assign enters = !encrypting_q || last_round;
    assign {schedules, restarts_schedule} = {1'b1, enters};
    assign {entry_keys, last_key} = {next_round_key, round_key};
    // The constants of the first eight rounds have one bit each.
    assign turn = encrypting_q && !(constant_q[1] && constant_q[4]) ? constant_q : '0;
  end else begin : g_kept_keys
    // The key schedule runs once, before a key's first block. It leaves the last round key, and the
    // few words from which the others follow.
    logic expanded_q, odd_q;  // odd_q: the blocks in the ring are in odd rounds
    column_t [KeptColumns:1] columns_q;
    block_t [Rounds:0] keys;

    assign expanding = !expanded_q;
    assign enters = !odd_q;
    assign {schedules, restarts_schedule} = {expanding, loaded};
    assign last_key = round_key_q;
    assign turn = valid_i && expanded_q ? {odd_q, !odd_q} : '0;

    always_comb begin
      {keys, entry_keys} = 'x;
      if (valid_i) begin
        keys = round_keys(key_q, columns_q, round_key_q);
        for (int s = 0; s < Stages; s++) entry_keys[s] = odd_q == s[0] ? keys[s] : keys[s+Stages];
      end
    end

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) {expanded_q, odd_q} <= '0;
      else if (done_o) {expanded_q, odd_q} <= {expanded_q && !sets_key, 1'b0};
      else if (advances) {expanded_q, odd_q} <= {expanded_q || last_round, expanded_q && !odd_q};
    end

    always_ff @(posedge clk_i) begin
      if (encrypting_q && expanding && $onehot(constant_q) && constant_q <= Constants[KeptColumns])
        columns_q <= {round_key[15:12], columns_q[KeptColumns:2]};
    end
  end

  // ---------------------------------------------------------------- The counter

  logic big_endian, carry_q, carry, steps;
  logic [3:0] step_byte;
  logic [Parts-1:0] chosen;
  part_t part, addend;

  function automatic part_t in_order(part_t bytes);
    for (int i = 0; i < PartBytes; i++) in_order[i] = big_endian ? bytes[PartBytes-1-i] : bytes[i];
  endfunction

  assign {big_endian, step_byte} = job_i.immediate[12:8];
  // One stage waits only in the last round, which is no part's turn.
  assign steps = turn != '0 && (Stages == 1 || advances);

  always_comb begin
    chosen = '0;
    {carry, part, addend} = 'x;
    if (turn != '0) begin
      {part, addend} = '0;
      for (int i = 0; i < Parts; i++) begin
        chosen[i] = big_endian ? turn[Parts-1-i] : turn[i];
        if (chosen[i]) part |= counter_q[i];
      end
      if (turn[32'(step_byte)/PartBytes]) addend[32'(step_byte)%PartBytes] = job_i.immediate[7:0];
      {carry, part} = {1'b0, in_order(part)} + {1'b0, addend} + (8 * PartBytes + 1)'(carry_q && !turn[0]);
    end
  end

  always_ff @(posedge clk_i) begin
    if (rvalid_i || steps) begin
      if (steps) carry_q <= carry;
      for (int i = 0; i < Parts; i++) begin
        if (rvalid_i ? received_q[0] == (i >= Parts / 2) : steps && chosen[i])
          counter_q[i] <= rvalid_i ? rdata_i[8*PartBytes*i%64+:8*PartBytes] : in_order(part);
      end
    end
  end

  logic unused;
  assign unused = ^{job_i.immediate[31:13], job_i.source_bytes};
endmodule
