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
  block_t key_q, round_key_q, state_q;
  logic [7:0][15:0] counter_q;
  logic [7:0] constant_q;  // the key schedule's, which also counts the rounds
  logic [1:0] requested_q, received_q;  // words of the source
  logic encrypting_q;
  length_t written_q;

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

  block_t next_round_key;

  always_comb begin
    next_round_key = 'x;
    if (valid_i) next_round_key = starts_block ? key_q : round_key;
  end

  always_ff @(posedge clk_i) begin
    if (starts_block || (encrypting_q && !last_round)) begin
      state_q <= (starts_block ? counter_q : mix_columns(shifted)) ^ next_round_key;
      round_key_q <= next_round_key;
      constant_q <= starts_block ? FirstConstant : double(constant_q);
    end
  end

  // The counter steps by 16 bits in each of the first eight rounds, whose constants have one bit.
  logic big_endian, carry_q, carry;
  logic [7:0] chosen;
  logic [15:0] part, addend;

  function automatic logic [15:0] in_order(logic [15:0] bytes);
    return big_endian ? {bytes[7:0], bytes[15:8]} : bytes;
  endfunction

  assign big_endian = job_i.immediate[12];

  always_comb begin
    chosen = '0;
    {carry, part, addend} = 'x;
    if (encrypting_q && !(constant_q[1] && constant_q[4])) begin
      part = '0;
      for (int i = 0; i < 8; i++) begin
        chosen[i] = big_endian ? constant_q[7-i] : constant_q[i];
        if (chosen[i]) part |= counter_q[i];
      end
      addend = constant_q[job_i.immediate[11:9]] ? 16'(job_i.immediate[7:0]) << 8 * job_i.immediate[8] : '0;
      {carry, part} = 17'(in_order(part)) + 17'(addend) + 17'(carry_q && !constant_q[0]);
    end
  end

  always_ff @(posedge clk_i) begin
    if (rvalid_i || encrypting_q) begin
      carry_q <= chosen != '0 && carry;
      for (int i = 0; i < 8; i++) begin
        if (chosen[i] || (rvalid_i && received_q[0] == i[2]))
          counter_q[i] <= rvalid_i ? rdata_i[16*(i%4)+:16] : in_order(part);
      end
    end
  end

  logic unused;
  assign unused = ^{job_i.immediate[31:13], job_i.source_bytes};
endmodule
