// Narrows each bank's output to the 64-bit word that a load or an engine asked it for. A bank
// serves one reader a cycle, so all the readers share this part of their multiplexers.

module csram_word_reads
  import csram_pkg::*;
#(
    parameter int unsigned Ports = 1
) (
    input logic clk_i,

    input access_t     access_i[Ports],
    input word_index_t word_i  [Ports],

    input  line_data_t        bank_rdata_i[Banks],
    output logic       [63:0] bank_word_o [Banks]
);
  word_index_t word_q[Banks];
  logic read_q;

  always_ff @(posedge clk_i) begin
    read_q <= 1'b0;
    for (int p = 0; p < Ports; p++) begin
      if (access_i[p].valid && !access_i[p].write) begin
        // Named, since a call in the index below is an internal error to Verilator 5.030 and 5.032.
        automatic bank_t bank = bank_of(access_i[p].line);
        read_q <= 1'b1;
        word_q[bank] <= word_i[p];
      end
    end
  end

  always_comb begin
    bank_word_o = '{default: 'x};
    if (read_q) for (int b = 0; b < Banks; b++) bank_word_o[b] = bank_rdata_i[b][64*word_q[b]+:64];
  end
endmodule
