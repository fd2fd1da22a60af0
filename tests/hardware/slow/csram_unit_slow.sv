// Each result passes through as many registers as its latency allows, so one taken early is wrong.

module csram_unit_slow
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
  line_data_t pair_q, total_q;
  line_data_t [6:0] turned_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      for (int i = 0; i < Lanes32; i++) begin
        pair_q[32*i+:32]  <= a_i[32*i+:32] + register_i[32*i+:32];
        total_q[32*i+:32] <= pair_q[32*i+:32] + b_i[32*i+:32];
      end
      turned_q <= {turned_q[5:0], line_data_t'({a_i, a_i} >> 16 * immediate_i)};
    end
  end

  always_comb begin
    case (opcode_i)
      OpSelect:  result_o = (a_i & register_i) | (b_i & ~register_i);
      OpTotal32: result_o = total_q;
      default:   result_o = turned_q[6];
    endcase
  end
endmodule
