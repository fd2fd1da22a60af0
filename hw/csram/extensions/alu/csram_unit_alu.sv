// Logic, shifts, copies and additions. All widths share one rotator and one adder.

module csram_unit_alu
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
  localparam int unsigned AmountBits = $clog2(LineBits);

  // Bit {a, b} of the table is the result for that pair of bits.
  function automatic line_data_t bitwise(logic [3:0] table_of_truth, line_data_t a, line_data_t b);
    return ({LineBits{table_of_truth[3]}} & a & b) | ({LineBits{table_of_truth[2]}} & a & ~b) |
        ({LineBits{table_of_truth[1]}} & ~a & b) | ({LineBits{table_of_truth[0]}} & ~a & ~b);
  endfunction

  function automatic logic [3:0] truth_table(opcode_t opcode);
    case (opcode)
      OpNot:   return 4'b0011;
      OpAnd:   return 4'b1000;
      OpOr:    return 4'b1110;
      OpXor:   return 4'b0110;
      OpNand:  return 4'b0111;
      OpNor:   return 4'b0001;
      OpXnor:  return 4'b1001;
      default: return 4'b1100;
    endcase
  endfunction

  function automatic logic [31:0] spread(logic [31:0] value, width_e width);
    case (width)
      Width8:  return {4{value[7:0]}};
      Width16: return {2{value[15:0]}};
      default: return value;
    endcase
  endfunction

  // Rotates the whole line, then clears the bits that crossed into another lane.
  function automatic line_data_t shift(line_data_t a, logic [15:0] amount, logic left,
                                       width_e width);
    logic [AmountBits-1:0] turn;
    logic [15:0] lane_bits;
    logic [31:0] lane_keep;
    line_data_t rotated, keep;
    turn = left ? AmountBits'(amount) : -AmountBits'(amount);
    rotated = a;
    for (int s = 0; s < AmountBits; s++) begin
      if (turn[s]) rotated = (rotated << (1 << s)) | (rotated >> (LineBits - (1 << s)));
    end
    lane_bits = width == WidthLine ? 16'(LineBits) : 16'd8 << width;
    lane_keep = spread(32'hFFFF_FFFF << (turn[4:0] & 5'(lane_bits - 1'b1)), width);
    keep = width == WidthLine ? {LineBits{1'b1}} << turn : {Lanes32{lane_keep}};
    if (!left && amount != '0) keep = ~keep;
    return amount < lane_bits ? rotated & keep : '0;
  endfunction

  // Copies each lane's top bit across the lane.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic [31:0] signs(logic [31:0] word, width_e width);
    /* verilator lint_on UNUSEDSIGNAL */
    case (width)
      Width8:  return {{8{word[31]}}, {8{word[23]}}, {8{word[15]}}, {8{word[7]}}};
      Width16: return {{16{word[31]}}, {16{word[15]}}};
      default: return {32{word[31]}};
    endcase
  endfunction

  function automatic logic [31:0] arithmetic(opcode_t opcode, logic [31:0] a, logic [31:0] b,
                                             width_e width);
    logic is_sub, is_abs, is_cmp;
    logic [31:0] sum;
    is_sub = opcode inside {OpSub8, OpSub16, OpSub32};
    is_abs = opcode inside {OpAbs8, OpAbs16, OpAbs32};
    is_cmp = opcode inside {OpCmp8, OpCmp16, OpCmp32};
    // add: a + b   sub: a - b   abs: 0 - a   cmp: b - a
    sum = add_lanes(is_abs || is_cmp ? ~a : a, is_abs ? '0 : is_sub ? ~b : b,
                    is_sub || is_abs || is_cmp, width);
    if (is_abs) return (signs(a, width) & sum) | (~signs(a, width) & a);
    // b - a can overflow only when the signs differ, and then b's sign decides.
    if (is_cmp) return signs(((a ^ b) & b) | (~(a ^ b) & sum), width);
    return sum;
  endfunction

  width_e width;

  always_comb begin
    width = Width8;
    result_o = 'x;
    if (valid_i) begin
      width = width_of(opcode_i);
      case (opcode_i)
        OpCopy, OpNot, OpAnd, OpOr, OpXor, OpNand, OpNor, OpXnor:
        result_o = bitwise(truth_table(opcode_i), a_i, b_i);
        OpBcast8, OpBcast16, OpBcast32: result_o = {Lanes32{spread(immediate_i, width)}};
        OpSlli8, OpSlli16, OpSlli32, OpSlli, OpSrli8, OpSrli16, OpSrli32, OpSrli:
        result_o = shift(a_i, immediate_i[15:0],
                         opcode_i inside {OpSlli8, OpSlli16, OpSlli32, OpSlli}, width);
        default:
        for (int i = 0; i < Lanes32; i++) begin
          result_o[32*i+:32] = arithmetic(opcode_i, a_i[32*i+:32], b_i[32*i+:32], width);
        end
      endcase
    end
  end

  logic unused;
  assign unused = ^{clk_i, register_i};
endmodule
