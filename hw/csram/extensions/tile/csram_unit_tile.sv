// For each 128 bits of a line, 8 x 8 multipliers of 16 bits by signed 8, each with an accumulator,
// and a transposer in front of the wide factors. A line of 64 bits has 4 x 4.

module csram_unit_tile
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
    output line_data_t        result_o
);
  localparam int unsigned Side = Lanes16 < 8 ? Lanes16 : 8;

  typedef logic [Side-1:0][15:0] row_t;

  logic shifts, transposes, paired;

  assign shifts = opcode_i == OpTileShift;
  assign transposes = opcode_i == OpTranspose16;
  assign paired = opcode_i == OpLouter32;

  // A product of two bytes fits the lower accumulator of a pair. The upper one takes only its sign
  // and its carry, so its own factor is zero.
  function automatic row_t widened(logic [4*Side-1:0] bytes);
    for (int c = 0; c < Side; c++) widened[c] = c % 2 == 0 ? 16'($signed(bytes[4*c+:8])) : '0;
  endfunction

  function automatic row_t accumulated(row_t sums, logic [7:0] y, row_t x);
    logic [15:0] low, high;
    logic carry;
    for (int c = 0; c < Side; c += 2) begin
      low = 16'($signed(x[c]) * $signed(y));
      high = 16'($signed(x[c+1]) * $signed(y)) | {16{paired && low[15]}};
      {carry, accumulated[c]} = 17'(sums[c]) + 17'(low);
      accumulated[c+1] = sums[c+1] + high + 16'(paired && carry);
    end
  endfunction

  for (genvar g = 0; g < Lanes16 / Side; g++) begin : g_group
    row_t a, b, x, column;
    row_t [Side-1:0] sums_q;

    assign a = a_i[16*Side*g+:16*Side];
    assign b = b_i[16*Side*g+:16*Side];
    assign x = paired ? widened(b_i[4*Side-1:0]) : opcode_i == OpTouter16 ? column : b;
    assign result_o[16*Side*g+:16*Side] = shifts ? sums_q[0] : column;

    csram_transposer #(
        .Side(Side)
    ) u_transposer (
        .clk_i,
        .rst_ni,
        .clear_i,
        .step_i  (valid_i && (transposes || opcode_i == OpTouter16)),
        .row_i   (transposes ? a : b),
        .column_o(column)
    );

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) sums_q <= '0;
      else if (clear_i) sums_q <= '0;
      else if (valid_i && !transposes) begin
        if (shifts) sums_q <= {a, sums_q[Side-1:1]};
        else for (int r = 0; r < Side; r++) sums_q[r] <= accumulated(sums_q[r], a[r][7:0], x);
      end
    end
  end

  logic unused;
  assign unused = ^{register_i, immediate_i};
endmodule
