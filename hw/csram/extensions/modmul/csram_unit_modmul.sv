// Montgomery multiplication in three stages: the product, most of its reduction, and the rest.
//
// The reduction halves the product sixteen times, and first adds q whenever it is odd. That takes
// as many adders as one multiplier, where the usual method takes one and a half, and it needs no
// inverse of q. The low bit of q is taken to be 1.

module csram_unit_modmul
  import csram_pkg::*;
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
    input  logic       [15:0] modulus16_i,
    output line_data_t        result_o
);
  // The halvings that are left to the last stage, so that the three take about equally long.
  localparam int unsigned LateSteps = 4;

  // The number sums + carries + 2^16 upper, in which no carry has to ripple.
  typedef struct packed {
    logic [15:0] upper;
    logic [15:0] sums;
    logic [15:0] carries;
  } carry_save_t;

  function automatic carry_save_t halved(carry_save_t number, logic [15:0] q, int unsigned steps);
    logic [15:0] either, addend;
    for (int i = 0; i < steps; i++) begin
      either = number.sums ^ number.carries;
      addend = q & {16{either[0]}};
      number.carries = (number.sums & number.carries) | (either & addend);
      {number.upper, number.sums} = {number.upper, either ^ addend} >> 1;
    end
    return number;
  endfunction

  function automatic logic [15:0] finished(carry_save_t number, logic [15:0] q);
    logic [17:0] sum, less;
    number = halved(number, q, LateSteps);
    sum = 18'(number.sums) + 18'(number.carries);
    less = sum - 18'(q);
    return 16'(less[17] ? sum : less);
  endfunction

  logic [15:0] q;
  logic multiplied_q, reduced_q;
  logic [Lanes16-1:0][31:0] products_q;
  carry_save_t [Lanes16-1:0] quotients_q;

  assign q = modulus16_i | 16'd1;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {multiplied_q, reduced_q} <= '0;
    else {multiplied_q, reduced_q} <= {valid_i, multiplied_q};
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {products_q, quotients_q} <= '0;
    else if (clear_i) {products_q, quotients_q} <= '0;
    else begin
      if (valid_i)
        for (int i = 0; i < Lanes16; i++) products_q[i] <= 32'(a_i[16*i+:16]) * 32'(b_i[16*i+:16]);
      if (multiplied_q)
        for (int i = 0; i < Lanes16; i++) quotients_q[i] <= halved({products_q[i], 16'b0}, q, 16 - LateSteps);
    end
  end

  always_comb begin
    result_o = 'x;
    if (reduced_q) for (int i = 0; i < Lanes16; i++) result_o[16*i+:16] = finished(quotients_q[i], q);
  end

  logic unused;
  assign unused = ^{opcode_i, register_i, immediate_i};
endmodule
