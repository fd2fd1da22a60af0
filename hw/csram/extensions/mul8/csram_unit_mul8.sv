// One signed 8-bit multiplier for each byte of the line.

module csram_unit_mul8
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
  function automatic logic [7:0] multiply(logic signed [7:0] a, logic signed [7:0] b, logic high);
    logic signed [15:0] product;
    product = a * b;
    return high ? product[15:8] : product[7:0];
  endfunction

  always_comb begin
    result_o = 'x;
    if (valid_i) begin
      for (int i = 0; i < LineBytes; i++) begin
        result_o[8*i+:8] = multiply(a_i[8*i+:8], b_i[8*i+:8], opcode_i == OpMulhi8);
      end
    end
  end

  logic unused;
  assign unused = ^{clk_i, register_i, immediate_i};
endmodule
