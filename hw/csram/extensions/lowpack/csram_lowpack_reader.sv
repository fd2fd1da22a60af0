// Reads a job's source ahead, into a ring of four words, and offers it `step_i` nibbles at a time.

module csram_lowpack_reader
  import csram_queue_pkg::*;
  import csram_lowpack_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic valid_i,
    input  job_t job_i,
    input  logic done_i,
    input  logic stop_i,   // ask for no more words
    output logic quiet_o,  // no word is on its way

    output request_t        request_o,
    input  logic            granted_i,
    input  logic            rvalid_i,
    input  logic     [63:0] rdata_i,

    input  up_to_16_t        step_i,
    output logic             ready_o,      // a whole step is here, or all that will ever be
    output up_to_16_t        nibbles_o,    // of the step, those that the source has
    output logic      [63:0] window_o,     // they come first, and zeros follow the source's end
    output logic             exhausted_o,
    input  logic             take_i
);
  logic [3:0][63:0] ring_q;
  logic [$bits(length_t)-1:3] asked_q;
  logic [2:0] arrived_q, owed;  // in words, modulo 8
  logic [6:0] taken_q, held_q;  // in nibbles; the first modulo 128
  logic asked_all, arrived_all;
  up_to_16_t arriving;

  assign owed = asked_q[5:3] - arrived_q;
  assign quiet_o = owed == '0;
  assign asked_all = {asked_q, 3'b000} >= job_i.source_bytes;
  assign arrived_all = asked_all && quiet_o;
  assign exhausted_o = arrived_all && held_q == '0;

  always_comb begin
    request_o = next_word_of(job_i, 1'b0, {asked_q, 3'b000});
    request_o.valid &= valid_i && !stop_i && 3'(asked_q[5:3] - taken_q[6:4]) < 3'd4;
  end

  logic [127:0] two_words;

  always_comb begin
    {nibbles_o, window_o, two_words, arriving} = 'x;
    ready_o = 1'b0;
    if (valid_i) begin
      ready_o = held_q >= 7'(step_i) || arrived_all;
      nibbles_o = held_q >= 7'(step_i) ? step_i : 5'(held_q);
      two_words = 128'({ring_q[0], ring_q} >> 64 * taken_q[5:4]);
      window_o = 64'(two_words >> 4 * taken_q[3:0]);
      for (int i = 0; i < 16; i++) if (7'(i) >= held_q) window_o[4*i+:4] = '0;

      arriving = 5'd16;
      if (asked_all && owed == 3'd1 && job_i.source_bytes[2:0] != '0)
        arriving = 5'({job_i.source_bytes[2:0], 1'b0});
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {asked_q, arrived_q, taken_q, held_q} <= '0;
    else if (done_i) {asked_q, arrived_q, taken_q, held_q} <= '0;
    else if (valid_i) begin
      if (granted_i) asked_q <= asked_q + 1'b1;
      if (rvalid_i) arrived_q <= arrived_q + 1'b1;
      if (take_i) taken_q <= taken_q + 7'(nibbles_o);
      held_q <= held_q + (rvalid_i ? 7'(arriving) : '0) - (take_i ? 7'(nibbles_o) : '0);
    end
  end

  // A job's end writes zeros everywhere, so that no secret stays behind.
  for (genvar word = 0; word < 4; word++) begin : g_ring
    always_ff @(posedge clk_i) begin
      if (done_i || (rvalid_i && arrived_q[1:0] == 2'(word))) ring_q[word] <= done_i ? '0 : rdata_i;
    end
  end
endmodule
