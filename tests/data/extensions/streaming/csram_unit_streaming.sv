// A result enters a shift register as far from its end as its latency asks.

module csram_unit_streaming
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
    input  logic       [11:0] bound_i,
    output line_data_t        result_o
);
  line_data_t state_q;
  line_data_t [2:0] stage_q;
  logic [2:0] valid_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {state_q, valid_q} <= '0;
    else begin
      if (valid_i && opcode_i inside {OpRemember, OpExchange}) state_q <= a_i;
      if (clear_i) state_q <= '0;
      valid_q <= valid_q >> 1;
      if (valid_i && opcode_i == OpBiasedSelect) valid_q[2] <= 1'b1;
      if (valid_i && opcode_i == OpExchange) valid_q[1] <= 1'b1;
    end
  end

  // The parameter is read in the last stage too, which shows whether it holds that long.
  logic [2:0] selects_q;

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) {stage_q[1], selects_q[1]} <= {stage_q[2], selects_q[2]};
    if (valid_q[1]) {stage_q[0], selects_q[0]} <= {stage_q[1], selects_q[1]};
    if (valid_i && opcode_i == OpBiasedSelect)
      {stage_q[2], selects_q[2]} <= {a_i & register_i | b_i & ~register_i, 1'b1};
    if (valid_i && opcode_i == OpExchange) {stage_q[1], selects_q[1]} <= {state_q, 1'b0};
    if (valid_i && opcode_i == OpBiased16) begin
      selects_q[0] <= 1'b0;
      for (int i = 0; i < Lanes16; i++)
        stage_q[0][16*i+:16] <= a_i[16*i+:16] + b_i[16*i+:16] + 16'(bound_i);
    end
  end

  assign result_o = stage_q[0] ^ (selects_q[0] ? line_data_t'(bound_i) : '0);

  logic unused;
  assign unused = ^{immediate_i, valid_q[0]};
endmodule
