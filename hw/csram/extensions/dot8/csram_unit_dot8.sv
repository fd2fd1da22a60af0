// Four signed 8-bit multipliers for each 32-bit lane, whose products are added without loss.

module csram_unit_dot8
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
  // The sum is at most 4 * 128 * 128 = 2^16, so 18 bits hold it.
  function automatic logic signed [17:0] dot(logic [31:0] a, logic [31:0] b);
    dot = '0;
    for (int i = 0; i < 4; i++) dot += $signed(a[8*i+:8]) * $signed(b[8*i+:8]);
  endfunction

  always_comb begin
    result_o = 'x;
    if (valid_i) begin
      for (int i = 0; i < Lanes32; i++) result_o[32*i+:32] = 32'(dot(a_i[32*i+:32], b_i[32*i+:32]));
    end
  end

  logic unused;
  assign unused = ^{clk_i, opcode_i, register_i, immediate_i};
endmodule
