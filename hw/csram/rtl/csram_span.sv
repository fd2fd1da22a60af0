// The lowest and highest position of each operand of a command. Each loop moves one of them on from
// the first run, by (count - 1) * stride. One multiplier does it, in 3 * levels + 1 cycles.

module csram_span
  import csram_command_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic                  measure_i,
    input logic                  clear_i,
    input logic   [         1:0] levels_i,
    input loop_t  [  Levels-1:0] loop_i,
    input reach_t [Operands-1:0] start_i,      // where the first run starts,
    input reach_t [Operands-1:0] first_run_i,  // and where it ends

    output logic                  measured_o,
    output reach_t [Operands-1:0] first_o,
    output reach_t [Operands-1:0] last_o
);
  logic [1:0] level_q, operand_q, product_operand_q;
  reach_t product_q;
  logic descends_q;

  // a * |stride|, where a negative stride's size is its complement plus one. Unless one pair of the
  // factors' bits is too large by itself, the product fits in one bit more.
  function automatic reach_t saturated_product(logic [15:0] a, stride_t stride);
    logic [15:0] b;
    b = stride[15:0] ^ {16{stride[16]}};
    saturated_product = reach_t'(32'(a) * 32'(b) + (stride[16] ? 32'(a) : '0));
    b[0] |= stride[16];
    for (int i = 0; i < 16; i++) begin
      if (a[i] && (64'(b) << i) >> ReachBits != '0) saturated_product.beyond = 1'b1;
    end
  endfunction

  function automatic reach_t saturated_difference(reach_t a, reach_t b);
    saturated_difference = {1'b0, a.position} - {1'b0, b.position};
    saturated_difference.beyond |= a.beyond || b.beyond;
  endfunction

  function automatic reach_t saturated_sum(reach_t a, reach_t b);
    saturated_sum = {1'b0, a.position} + {1'b0, b.position};
    saturated_sum.beyond |= a.beyond || b.beyond;
  endfunction

  // The level after the last is one step long: it adds the final product.
  assign measured_o = level_q == levels_i && operand_q != '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {level_q, operand_q} <= '0;
    else if (clear_i) {level_q, operand_q} <= '0;
    else if (measure_i && !measured_o) begin
      operand_q <= operand_q == 2'(Operands - 1) ? '0 : operand_q + 1'b1;
      if (operand_q == 2'(Operands - 1)) level_q <= level_q + 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (measure_i && !measured_o) begin
      if (level_q != levels_i) begin
        product_q <= saturated_product(
            loop_i[level_q].count - 1'b1, loop_i[level_q].stride[operand_q]
        );
        descends_q <= loop_i[level_q].stride[operand_q][16];
      end
      product_operand_q <= operand_q;
      for (int o = 0; o < Operands; o++) begin
        if ({level_q, operand_q} == '0) {first_o[o], last_o[o]} <= {start_i[o], first_run_i[o]};
        else if (product_operand_q == 2'(o) && descends_q)
          first_o[o] <= saturated_difference(first_o[product_operand_q], product_q);
        else if (product_operand_q == 2'(o))
          last_o[o] <= saturated_sum(last_o[product_operand_q], product_q);
      end
    end
  end
endmodule
