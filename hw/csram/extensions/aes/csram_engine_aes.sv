// AES-128 in counter mode: ten cycles a block, with the key schedule alongside. The last round's
// result goes straight to the bank, in the cycle that also starts the next block.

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
  block_t key_q, round_key_q, counter_q, state_q;
  logic [7:0] constant_q;  // the key schedule's, which also counts the rounds
  logic [1:0] requested_q, received_q;  // words of the source
  logic encrypting_q;
  length_t written_q;

  function automatic block_t in_order(block_t block, logic big_endian);
    for (int i = 0; i < 16; i++) in_order[i] = big_endian ? block[15-i] : block[i];
  endfunction

  function automatic block_t stepped(block_t counter, logic [12:0] immediate);
    return in_order(
        in_order(counter, immediate[12]) + (128'(immediate[7:0]) << 8 * immediate[11:8]),
        immediate[12]
    );
  endfunction

  logic sets_key, last_round;
  block_t round_key, shifted, encrypted;
  word_t word;
  length_t left;
  logic [4:0] step;  // the bytes that a write moves

  assign sets_key   = job_i.opcode == csram_isa_pkg::OpAeskey;
  assign last_round = encrypting_q && constant_q == LastConstant;

  always_comb begin
    {round_key, shifted, encrypted, word, left, step} = 'x;
    request_o = '0;
    wdata_o = 'x;
    wmask_o = 'x;
    if (encrypting_q) begin
      round_key = next_key(round_key_q, constant_q);
      shifted   = substitute_and_shift(state_q);
    end
    if (valid_i && requested_q != 2'd2)
      request_o = '{valid: 1'b1, write: 1'b0, word: job_i.source + word_t'(requested_q)};
    if (last_round) begin
      word = job_i.dest + word_t'(written_q >> 3);
      left = job_i.dest_bytes - written_q;
      // A block that straddles two lines takes two writes.
      step = written_q[3] || 32'(word) % Words == Words - 1 ? 5'd8 : 5'd16;
      if (left < length_t'(step)) step = 5'(left);
      request_o = '{valid: 1'b1, write: 1'b1, word: word};

      encrypted = shifted ^ round_key;
      if (Words > 1 ? job_i.dest[0] : written_q[3]) encrypted = {encrypted[7:0], encrypted[15:8]};
      wdata_o = LineBits'({((Words + 1) / 2) {encrypted}});
      wmask_o = ~({LineBytes{1'b1}} << step) << 8 * (32'(word) % Words);
    end
  end

  logic loaded, starts_block;

  assign loaded = received_q == 2'd2 && !encrypting_q;
  assign done_o = (loaded && job_i.dest_bytes == '0) ||
      (last_round && granted_i && left == length_t'(step));
  assign starts_block = !done_o && (loaded || (last_round && granted_i && (written_q[3] || step[4])));

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {key_q, requested_q, received_q, encrypting_q, written_q} <= '0;
    else if (done_o) begin
      if (sets_key) key_q <= counter_q;
      {requested_q, received_q, encrypting_q, written_q} <= '0;
    end else if (valid_i) begin
      if (granted_i && !last_round) requested_q <= requested_q + 1'b1;
      if (granted_i && last_round) written_q <= written_q + length_t'(step);
      if (rvalid_i) received_q <= received_q + 1'b1;
      if (starts_block) encrypting_q <= 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (rvalid_i) counter_q <= {rdata_i, counter_q[15:8]};
    else if (starts_block) counter_q <= stepped(counter_q, job_i.immediate[12:0]);

    if (starts_block) begin
      state_q <= counter_q ^ key_q;
      round_key_q <= key_q;
      constant_q <= FirstConstant;
    end else if (encrypting_q && !last_round) begin
      state_q <= mix_columns(shifted) ^ round_key;
      round_key_q <= round_key;
      constant_q <= double(constant_q);
    end
  end

  logic unused;
  assign unused = ^{job_i.immediate[31:13], job_i.source_bytes};
endmodule
