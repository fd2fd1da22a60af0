// Passes source 2 on. The datapath has already broadcast the chosen lane.

module csram_unit_lanes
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
  assign result_o = b_i;

  logic unused;
  assign unused = ^{clk_i, valid_i, opcode_i, a_i, register_i, immediate_i};
endmodule
