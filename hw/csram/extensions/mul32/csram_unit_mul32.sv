// One signed 32-bit multiplier for each 32-bit lane.

module csram_unit_mul32
  import csram_pkg::*;
  import csram_isa_pkg::*;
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
  function automatic logic [31:0] multiply(logic signed [31:0] a, logic signed [31:0] b,
                                           logic high);
    logic signed [63:0] product;
    product = a * b;
    return high ? product[63:32] : product[31:0];
  endfunction

  always_comb begin
    result_o = 'x;
    if (valid_i) begin
      for (int i = 0; i < Lanes32; i++) begin
        result_o[32*i+:32] = multiply(a_i[32*i+:32], b_i[32*i+:32], opcode_i == OpMulhi32);
      end
    end
  end

  logic unused;
  assign unused = ^{clk_i, register_i, immediate_i};
endmodule
