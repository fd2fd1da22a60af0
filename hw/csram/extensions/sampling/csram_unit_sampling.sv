// An unsigned comparator and a conditional negation for each 16-bit lane.

module csram_unit_sampling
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
  function automatic logic [15:0] lane(logic [15:0] a, logic [15:0] b);
    if (opcode_i == csram_isa_pkg::OpRank16) return 16'(a > b);
    return b[0] ? -a : a;
  endfunction

  always_comb begin
    result_o = 'x;
    if (valid_i) begin
      for (int i = 0; i < Lanes16; i++) result_o[16*i+:16] = lane(a_i[16*i+:16], b_i[16*i+:16]);
    end
  end

  logic unused;
  assign unused = ^{clk_i, register_i, immediate_i};
endmodule
