// Interleaves half of each source's lanes: one two-way multiplexer for each bit of a line.

module csram_unit_interleave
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
  localparam int unsigned Half = LineBits / 2;

  always_comb begin
    result_o = '0;
    if (valid_i) begin
      for (int i = 0; i < Lanes16 / 2; i++) begin
        if (opcode_i == csram_isa_pkg::OpZiphi16)
          result_o[32*i+:32] = {b_i[Half+16*i+:16], a_i[Half+16*i+:16]};
        else result_o[32*i+:32] = {b_i[16*i+:16], a_i[16*i+:16]};
      end
    end
  end

  logic unused;
  assign unused = ^{clk_i, register_i, immediate_i};
endmodule
