// One signed 16-bit multiplier for each 16-bit lane. When multipliers are shared, this unit runs
// the 8-bit multiplies too: the low byte on the 16-bit multiplier, the high byte on a small one.

module csram_unit_mac16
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
  function automatic logic [15:0] multiply(logic [15:0] a, logic [15:0] b, logic bytes, logic high);
    logic signed [15:0] wide_a, wide_b, narrow;
    logic signed [31:0] wide;
    wide_a = bytes ? {{8{a[7]}}, a[7:0]} : a;
    wide_b = bytes ? {{8{b[7]}}, b[7:0]} : b;
    wide   = wide_a * wide_b;
    narrow = $signed(a[15:8]) * $signed(b[15:8]);
    if (bytes) return high ? {narrow[15:8], wide[15:8]} : {narrow[7:0], wide[7:0]};
    return high ? wide[31:16] : wide[15:0];
  endfunction

  always_comb begin
    result_o = 'x;
    if (valid_i) begin
      for (int i = 0; i < Lanes16; i++) begin
        result_o[16*i+:16] = multiply(
          a_i[16*i+:16],
          b_i[16*i+:16],
          csram_config_pkg::ShareMultipliers && opcode_i inside {OpMullo8, OpMulhi8},
          opcode_i inside {OpMulhi8, OpMulhi16}
        );
      end
    end
  end

  logic unused;
  assign unused = ^{clk_i, register_i, immediate_i};
endmodule
