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
  // Radix-4 Booth digits: `bits` are two of the multiplier and the one below them.
  //   bits    000  001  010  011  100  101  110  111
  //   digit    0    1    1    2   -2   -1   -1    0
  // A row is a times its digit, plus 256 so that it needs no sign, less one if bits[2] is set.
  function automatic logic [8:0] booth_row(logic [7:0] a, logic [2:0] bits);
    logic [8:0] multiple;
    multiple = ({9{bits[1] != bits[0]}} & {a[7], a}) |
        ({9{bits inside {3'b011, 3'b100}}} & {a, 1'b0});
    return multiple ^ {9{bits[2]}} ^ 9'd256;
  endfunction

  // Adding all sixteen rows at once carries once. Four products and their sum would carry twice,
  // which is slower and larger. The sum is at most 4 * 128 * 128 = 2^16, so 18 bits hold it.
  function automatic logic signed [17:0] dot(logic [31:0] a, logic [31:0] b);
    logic [8:0] multiplier;
    dot = 18'(-4 * 256 * (1 + 4 + 16 + 64));
    for (int i = 0; i < 4; i++) begin
      multiplier = {b[8*i+:8], 1'b0};
      for (int j = 0; j < 8; j += 2) begin
        dot += 18'(booth_row(a[8*i+:8], multiplier[j+:3])) << j;
        dot += 18'(multiplier[j+2]) << j;
      end
    end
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
