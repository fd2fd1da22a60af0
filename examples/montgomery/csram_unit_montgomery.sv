// Montgomery multiplication modulo 3329: the product in one cycle, its reduction in the next.

module csram_unit_montgomery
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
  logic [Lanes16-1:0][31:0] product_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      for (int i = 0; i < Lanes16; i++)
        product_q[i] <= $signed(a_i[16*i+:16]) * $signed(b_i[16*i+:16]);
    end
  end

  // q = 2^11 + 2^10 + 2^8 + 1, and 1/q = 1 - 2^8 - 2^10 - 2^11 modulo 2^16: shifts multiply by both.
  function automatic logic [15:0] reduce(logic [31:0] product);
    logic [15:0] low;
    logic [31:0] t;
    low = product[15:0];
    t   = 32'($signed(low - (low << 8) - (low << 10) - (low << 11)));
    return product[31:16] - 16'((t + (t << 8) + (t << 10) + (t << 11)) >> 16);
  endfunction

  always_comb begin
    for (int i = 0; i < Lanes16; i++) result_o[16*i+:16] = reduce(product_q[i]);
  end

  logic unused;
  assign unused = ^{opcode_i, register_i, immediate_i};
endmodule
