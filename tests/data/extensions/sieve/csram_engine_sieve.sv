// Reads a word, writes it if it passes, and only then reads the next.

module csram_engine_sieve
  import csram_pkg::*;
  import csram_queue_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input  logic        valid_i,
    input  job_t        job_i,
    input  logic [11:0] bound_i,
    output logic        done_o,
    output logic [31:0] status_o,

    output request_t          request_o,
    output line_data_t        wdata_o,
    output line_mask_t        wmask_o,
    input  logic              granted_i,
    input  logic              rvalid_i,
    input  logic       [63:0] rdata_i
);
  logic reading_q, writing_q, has_more;
  length_t read_q, written_q;

  assign has_more = read_q + 8 <= job_i.source_bytes && written_q + 8 <= job_i.dest_bytes;
  assign done_o = valid_i && !reading_q && !writing_q && !has_more;

  always_comb begin
    request_o = next_word_of(job_i, writing_q, writing_q ? written_q : read_q);
    request_o.valid = valid_i && !reading_q && !done_o;
  end
  assign wdata_o = {Words{rdata_i}};
  assign wmask_o = word_mask(request_o.word, 8'hFF);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {reading_q, writing_q, read_q, written_q, status_o} <= '0;
    else if (clear_i) status_o <= '0;
    else if (done_o) {read_q, written_q} <= '0;
    else if (rvalid_i) {reading_q, writing_q} <= {1'b0, rdata_i[11:0] < bound_i};
    else if (granted_i && writing_q) begin
      {writing_q, written_q} <= {1'b0, written_q + length_t'(8)};
      status_o <= status_o + 1;
    end else if (granted_i) {reading_q, read_q} <= {1'b1, read_q + length_t'(8)};
  end

  logic unused;
  assign unused = ^{job_i.opcode, job_i.immediate};
endmodule
