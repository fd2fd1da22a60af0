// Slides bytes across two lines. The first of them may be kept from the instruction before.

module csram_unit_slide
  import csram_pkg::*;
  import csram_isa_pkg::*;
(
    input  logic              clk_i,
    input  logic              rst_ni,
    input  logic              clear_i,
    input  logic              valid_i,
    input  opcode_t           opcode_i,
    input  line_data_t        a_i,
    input  line_data_t        b_i,
    input  line_data_t        register_i,
    input  logic       [31:0] immediate_i,
    input  logic       [ 7:0] slide_bytes_i,
    output line_data_t        result_o
);
  line_data_t kept_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) kept_q <= '0;
    else if (clear_i) kept_q <= '0;
    else if (valid_i && opcode_i != OpSlide) kept_q <= a_i;
  end

  // The longest step comes first, so that each later one moves only the bytes that can still matter.
  function automatic line_data_t slid(logic [2*LineBits-1:0] pair, logic [7:0] bytes);
    for (int i = 7; i >= 0; i--) if (bytes[i]) pair >>= 8 << i;
    return pair[LineBits-1:0];
  endfunction

  always_comb begin
    result_o = 'x;
    if (valid_i) result_o = slid(opcode_i == OpSlide ? {b_i, a_i} : {a_i, kept_q}, slide_bytes_i);
  end

  logic unused;
  assign unused = ^{register_i, immediate_i};
endmodule
