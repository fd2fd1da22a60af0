// Minimum and maximum. All widths share one comparator for each byte.

module csram_unit_minmax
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
  // From a lane's top byte down, the first that differs decides. Above it, either choice is right.
  function automatic logic [31:0] choose(logic [31:0] a, logic [31:0] b, logic greater,
                                         logic is_signed, width_e width);
    logic [3:0] ends_lane;
    logic [7:0] bias;
    logic decided, takes_b;
    ends_lane = {1'b1, width == Width8, width != Width32, width == Width8};
    {decided, takes_b} = '0;
    for (int i = 3; i >= 0; i--) begin
      bias = {is_signed && ends_lane[i], 7'b0};
      if (ends_lane[i]) decided = 1'b0;
      if (!decided) takes_b = ((a[8*i+:8] ^ bias) > (b[8*i+:8] ^ bias)) != greater;
      decided |= a[8*i+:8] != b[8*i+:8];
      choose[8*i+:8] = takes_b ? b[8*i+:8] : a[8*i+:8];
    end
  endfunction

  always_comb begin
    result_o = 'x;
    if (valid_i) begin
      for (int i = 0; i < Lanes32; i++) begin
        result_o[32*i+:32] = choose(
          a_i[32*i+:32],
          b_i[32*i+:32],
          opcode_i inside {OpMax8, OpMax16, OpMax32, OpMaxu8, OpMaxu16, OpMaxu32},
          opcode_i inside {OpMin8, OpMin16, OpMin32, OpMax8, OpMax16, OpMax32},
          width_of(opcode_i)
        );
      end
    end
  end

  logic unused;
  assign unused = ^{clk_i, register_i, immediate_i};
endmodule
