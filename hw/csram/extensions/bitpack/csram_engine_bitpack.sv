// Packs and unpacks lanes. Both sides are streams with the first bit on top: each cycle takes one
// field from the input window and appends it, wider or narrower, to the output, which fills a word
// by 16 bits at a time.

module csram_engine_bitpack
  import csram_pkg::*;
  import csram_queue_pkg::*;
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
  // A word, and what was left of the one before. The valid bits are the lowest ones.
  logic [78:0] in_q;
  // The word to be written, and the bits that do not yet fill its next quarter.
  logic [3:0][15:0] out_q;
  logic [14:0] spare_q;
  logic [6:0] in_bits_q, out_bits_q;
  logic requested_q, arrived_q;  // the next source word
  length_t taken_q, written_q;

  // The stream is of bytes, so a lane in it has its low byte on top.
  function automatic logic [15:0] swapped(logic [15:0] bytes);
    return {bytes[7:0], bytes[15:8]};
  endfunction

  logic packs, writes;
  logic [7:0] source_bytes;

  assign packs  = job_i.opcode == csram_isa_pkg::OpPack;
  assign writes = out_bits_q[6];

  always_comb begin
    source_bytes = '0;
    request_o = '0;
    wdata_o = 'x;
    wmask_o = 'x;
    if (valid_i) begin
      source_bytes = bytes_within(taken_q, job_i.source_bytes);
      if (written_q < job_i.dest_bytes) begin
        if (writes) begin
          request_o = '{valid: 1'b1, write: 1'b1, word: job_i.dest + word_t'(written_q >> 3)};
          wdata_o   = {Words{out_q}};
          wmask_o   = word_mask(request_o.word, bytes_within(written_q, job_i.dest_bytes));
        end else if (!requested_q && source_bytes != '0)
          request_o = '{valid: 1'b1, write: 1'b0, word: job_i.source + word_t'(taken_q >> 3)};
      end
    end
  end

  // A word that was asked for must arrive first, or the next job would take it for its own.
  assign done_o = valid_i && written_q >= job_i.dest_bytes && (arrived_q || !requested_q);

  logic [4:0] in_width, out_width;
  logic [6:0] in_bits;
  logic [15:0] field;
  logic [63:0] next_word;
  logic moves, refills;

  always_comb begin
    {in_width, out_width, in_bits, field, next_word, moves, refills} = '0;
    if (valid_i) begin
      in_width = packs ? 5'd16 : job_i.immediate[4:0];
      out_width = packs ? job_i.immediate[4:0] : 5'd16;
      moves = in_bits_q >= 7'(in_width) && (!writes || granted_i);
      in_bits = in_bits_q - (moves ? 7'(in_width) : '0);
      field = 16'(in_q >> 6'(in_bits_q - 7'(in_width)));
      field = (packs ? swapped(field) : field) & ~(16'hFFFF << job_i.immediate[4:0]);
      refills = in_bits < 7'(in_width) && (arrived_q || rvalid_i || source_bytes == '0);
      for (int i = 0; i < 8; i++) if (source_bytes[i] && !done_o) next_word[56-8*i+:8] = rdata_i[8*i+:8];
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {in_bits_q, out_bits_q, requested_q, arrived_q, taken_q, written_q} <= '0;
    else if (done_o) {in_bits_q, out_bits_q, requested_q, arrived_q, taken_q, written_q} <= '0;
    else if (valid_i) begin
      in_bits_q  <= in_bits + (refills ? 7'd64 : '0);
      out_bits_q <= (granted_i ? 7'(out_bits_q[5:0]) : out_bits_q) + (moves ? 7'(out_width) : '0);
      if (granted_i && writes) written_q <= written_q + 8;
      if (granted_i && !writes) requested_q <= 1'b1;
      if (rvalid_i) arrived_q <= 1'b1;
      if (refills && source_bytes != '0) begin
        {requested_q, arrived_q} <= '0;
        taken_q <= taken_q + 8;
      end
    end
  end

  logic [30:0] joined;
  logic [4:0] joined_bits;
  logic [15:0] quarter;

  always_comb begin
    {joined, joined_bits, quarter} = 'x;
    if (valid_i) begin
      joined = 31'(spare_q) << out_width | 31'(field);
      joined_bits = 5'(out_bits_q[3:0]) + out_width;
      quarter = 16'(joined >> joined_bits[3:0]);
      if (packs) quarter = swapped(quarter);
      if (done_o) quarter = '0;
    end
  end

  // Both sides forget a job's data when it ends.
  always_ff @(posedge clk_i) begin
    if (done_o || refills) in_q <= {done_o ? 15'b0 : in_q[14:0], next_word};
    if (done_o || moves) spare_q <= done_o ? '0 : joined[14:0];
    if (valid_i) begin
      for (int i = 0; i < 4; i++)
      if (done_o || (moves && joined_bits[4] && out_bits_q[5:4] == 2'(i))) out_q[i] <= quarter;
    end
  end

  logic unused;
  assign unused = ^job_i.immediate[31:5];
endmodule
