// The rounded average of each pair of 16-bit lanes. Every unit has these ports.

module csram_unit_mean
  import csram_pkg::*;
(
    input  logic              clk_i,        // for latency - 1 stages of registers
    input  logic              valid_i,      // the result counts only while this is set
    input  opcode_t           opcode_i,     // such as csram_isa_pkg::OpAverage16
    input  line_data_t        a_i,
    input  line_data_t        b_i,
    input  line_data_t        register_i,   // needs reads_register
    input  logic       [31:0] immediate_i,
    output line_data_t        result_o
);
  function automatic logic [15:0] average(logic [15:0] a, logic [15:0] b);
    return 16'((17'(a) + 17'(b) + 17'd1) >> 1);
  endfunction

  always_comb begin
    for (int i = 0; i < Lanes16; i++) result_o[16*i+:16] = average(a_i[16*i+:16], b_i[16*i+:16]);
  end

  logic unused;
  assign unused = ^{clk_i, valid_i, opcode_i, register_i, immediate_i};
endmodule
