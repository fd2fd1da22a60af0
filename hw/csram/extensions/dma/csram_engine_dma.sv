// Copies bytes between the RAM, 32 bits a cycle from any address, and the array, 64 bits at a time.
//
// Both sides meet in a ring of 32 bytes, where the job's byte n has place n % 32. The side that
// reads may run a ring ahead of the side that writes. With an address `skew` bytes into a word, the
// RAM's word k holds the job's bytes 4k - skew to 4k - skew + 3.

module csram_engine_dma
  import csram_pkg::*;
  import csram_queue_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        valid_i,
    input  job_t        job_i,
    output logic        done_o,
    output logic [31:0] status_o,

    output request_t          request_o,
    output line_data_t        wdata_o,
    output line_mask_t        wmask_o,
    input  logic              granted_i,
    input  logic              rvalid_i,
    input  logic       [63:0] rdata_i,

    output ram_request_t        ram_request_o,
    input  logic                ram_granted_i,
    input  logic                ram_rvalid_i,
    input  logic         [31:0] ram_rdata_i
);
  // A count of the RAM's words modulo 16, which is enough to compare those at most a ring apart.
  typedef logic [3:0] near_t;

  logic inward;
  logic [1:0] skew;
  length_t bytes, ram_end;  // the second counts from the start of the RAM's first word

  assign inward = job_i.opcode == csram_isa_pkg::OpDmaIn;
  assign skew = job_i.immediate[1:0];
  assign bytes = inward ? job_i.dest_bytes : job_i.source_bytes;
  assign ram_end = bytes == '0 ? '0 : bytes + length_t'(skew);
  assign status_o = '0;

  // ---------------------------------------------------------------- Progress

  logic [$bits(length_t)-1:2] ram_asked_q;
  logic [$bits(length_t)-1:3] array_asked_q;
  near_t ram_answered_q;
  logic [2:0] array_answered_q;

  length_t ram_offset, array_offset;
  near_t ram_asked, array_asked, ram_owed;
  logic ram_ended, array_ended, ram_may_go, array_may_go;

  assign ram_offset = {ram_asked_q, 2'b00};
  assign array_offset = {array_asked_q, 3'b000};
  assign {ram_asked, array_asked} = {ram_offset[5:2], array_offset[5:2]};
  assign ram_owed = ram_asked - ram_answered_q;
  assign ram_ended = ram_offset >= ram_end;
  assign array_ended = array_offset >= bytes;

  always_comb begin
    if (inward) begin
      ram_may_go = near_t'(ram_asked - array_asked) < 4'd8;
      array_may_go = near_t'(ram_answered_q - array_asked) >= (skew == '0 ? 4'd2 : 4'd3) ||
          (ram_ended && ram_owed == '0);
    end else begin
      array_may_go = near_t'(array_asked - ram_asked) < 4'd6;
      ram_may_go = ram_owed < 4'd8 &&
          ({array_answered_q, 1'b0} != ram_asked || (array_ended && array_asked == ram_asked));
    end
  end

  assign done_o = valid_i && array_ended && ram_ended && ram_owed == '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {ram_asked_q, array_asked_q, ram_answered_q, array_answered_q} <= '0;
    else if (done_o) {ram_asked_q, array_asked_q, ram_answered_q, array_answered_q} <= '0;
    else if (valid_i) begin
      if (ram_request_o.valid && ram_granted_i) ram_asked_q <= ram_asked_q + 1'b1;
      if (granted_i) array_asked_q <= array_asked_q + 1'b1;
      if (ram_rvalid_i) ram_answered_q <= ram_answered_q + 1'b1;
      if (rvalid_i) array_answered_q <= array_answered_q + 1'b1;
    end
  end

  // ---------------------------------------------------------------- The ring

  logic [31:0][7:0] ring_q;
  logic [7:0][7:0] arriving;
  logic [31:0] fills;  // a bit for each place

  // A job's end writes zeros everywhere, so that no secret stays behind.
  always_comb begin
    {arriving, fills} = '0;
    if (done_o) fills = '1;
    else if (rvalid_i) begin
      arriving = rdata_i;
      fills[8*array_answered_q[1:0]+:8] = '1;
    end else if (ram_rvalid_i && inward) begin
      arriving = {2{32'({2{ram_rdata_i}} >> 8 * skew)}};
      fills = 32'({2{32'hF << 4 * ram_answered_q[2:0]}} >> skew);
    end
  end

  for (genvar place = 0; place < 32; place++) begin : g_ring
    always_ff @(posedge clk_i) begin
      if (fills[place]) ring_q[place] <= arriving[place%8];
    end
  end

  // ---------------------------------------------------------------- Requests

  always_comb begin
    request_o = next_word_of(job_i, inward, array_offset);
    request_o.valid &= valid_i && array_may_go;
    wdata_o = {Words{ring_q[8*array_offset[4:3]+:8]}};
    wmask_o = word_mask(request_o.word, bytes_within(array_offset, bytes));
  end

  logic [3:0][7:0] by_column;  // the next word's bytes, each still at its place modulo 4

  always_comb begin
    ram_request_o = '0;
    by_column = '0;
    if (valid_i && ram_may_go && !ram_ended) begin
      ram_request_o.valid = 1'b1;
      ram_request_o.write = !inward;
      ram_request_o.address = csram_needs_pkg::RamBase |
          ({job_i.immediate[31:2], 2'b00} + 32'(ram_offset)) % csram_needs_pkg::RamBytes;
      ram_request_o.enables = '1;
      if (ram_asked_q == '0) ram_request_o.enables &= 4'hF << skew;
      if (ram_offset >> 2 == ram_end >> 2) ram_request_o.enables &= ~(4'hF << ram_end[1:0]);
      for (int c = 0; c < 4; c++)
        by_column[c] = ring_q[{ram_asked[2:0] - 3'(c + 32'(skew) >= 4), 2'(c)}];
      for (int i = 0; i < 4; i++)
        if (!inward && ram_request_o.enables[i]) ram_request_o.data[8*i+:8] = by_column[(i+4-32'(skew))%4];
    end
  end
endmodule
