// Compares each 16-bit lane with all the thresholds in its 128 bits of the other line.

module csram_unit_ranking
  import csram_pkg::*;
(
    input  logic              clk_i,
    input  logic              valid_i,
    input  opcode_t           opcode_i,
    input  line_data_t        a_i,
    input  line_data_t        b_i,
    input  line_data_t        register_i,
    input  logic       [31:0] immediate_i,
    output line_data_t        result_o
);
  localparam int unsigned Side = Lanes16 < 8 ? Lanes16 : 8;

  function automatic logic signed [4:0] rank(logic [15:0] a, logic [Side-1:0][15:0] thresholds);
    logic [3:0] below;
    below = '0;
    for (int t = 0; t < Side; t++) below += 4'(a > thresholds[t]);
    return opcode_i == csram_isa_pkg::OpRankneg16 && a[0] ? -5'(below) : 5'(below);
  endfunction

  always_comb begin
    result_o = 'x;
    if (valid_i) begin
      for (int i = 0; i < Lanes16; i++)
      result_o[16*i+:16] = 16'(rank(a_i[16*i+:16], b_i[16*Side*(i/Side)+:16*Side]));
    end
  end

  logic unused;
  assign unused = ^{clk_i, register_i, immediate_i};
endmodule
