// Chooses one half of both sources, and then interleaves its bytes or its words.

module csram_unit_zip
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
  localparam int unsigned Half = LineBits / 2;

  function automatic logic [63:0] zip(logic [31:0] a, logic [31:0] b, logic bytes);
    zip = {b, a};
    if (bytes) for (int i = 0; i < 4; i++) zip[16*i+:16] = {b[8*i+:8], a[8*i+:8]};
  endfunction

  logic upper;
  assign upper = opcode_i inside {OpZiphi8, OpZiphi32};

  always_comb begin
    result_o = 'x;
    if (valid_i) begin
      for (int i = 0; i < Lanes32 / 2; i++) begin
        result_o[64*i+:64] = zip(
          upper ? a_i[Half+32*i+:32] : a_i[32*i+:32],
          upper ? b_i[Half+32*i+:32] : b_i[32*i+:32],
          opcode_i inside {OpZiplo8, OpZiphi8}
        );
      end
    end
  end

  logic unused;
  assign unused = ^{clk_i, register_i, immediate_i};
endmodule
