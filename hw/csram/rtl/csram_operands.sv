// The start of the execute stage: forwards the ALU's last result, or broadcasts a lane. Synthesis
// maps this module on its own and for speed, because the multipliers' delay comes on top of it.

module csram_operands
  import csram_pkg::*;
  import csram_lanes_pkg::*;
(
    input logic valid_i,

    input line_data_t operand1_i,
    input line_data_t operand2_i,
    input line_data_t register_i,
    input line_data_t last_result_i,

    input logic  forward1_i,
    input logic  forward2_i,
    input logic  forward_register_i,
    input logic  lane_source_i,
    input lane_t lane_i,
    input width_e width_i,

    output line_data_t a_o,
    output line_data_t b_o,
    output line_data_t third_o
);
  always_comb begin
    {a_o, b_o, third_o} = '0;
    if (valid_i) begin
      a_o = forward1_i ? last_result_i : operand1_i;
      b_o = forward2_i ? last_result_i : operand2_i;
      if (lane_source_i) b_o = broadcast(operand2_i, lane_i, width_i);
      third_o = forward_register_i ? last_result_i : register_i;
    end
  end
endmodule
