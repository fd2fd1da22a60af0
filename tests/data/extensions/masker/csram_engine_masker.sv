// Reads one word, then writes it, masked, until the destination is full.

module csram_engine_masker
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
  logic requested_q, arrived_q, writes;
  length_t written_q, left;

  assign left = job_i.dest_bytes - written_q;
  assign writes = arrived_q && written_q < job_i.dest_bytes;
  assign done_o = valid_i && arrived_q && !writes;

  assign request_o = '{
          valid: valid_i && (writes || !requested_q),
          write: writes,
          word: writes ? job_i.dest + word_t'(written_q >> 3) : job_i.source
      };
  assign wdata_o = {Words{rdata_i ^ {8{job_i.immediate[7:0]}}}};
  assign wmask_o = word_mask(request_o.word, left >= 8 ? 8'hFF : ~(8'hFF << left));

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {requested_q, arrived_q, written_q} <= '0;
    else if (done_o) {requested_q, arrived_q, written_q} <= '0;
    else begin
      if (granted_i) requested_q <= 1'b1;
      if (rvalid_i) arrived_q <= 1'b1;
      if (granted_i && writes) written_q <= written_q + 8;
    end
  end

  logic unused;
  assign unused = ^{job_i.opcode, job_i.immediate[31:8], job_i.source_bytes};
endmodule
