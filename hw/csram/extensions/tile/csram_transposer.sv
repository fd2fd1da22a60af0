// Takes squares a row at a time, and gives each back a column at a time while the next comes in.
// One square of registers is enough, since it shifts upwards and leftwards by turns: what came in
// along one axis leaves along the other.

module csram_transposer #(
    parameter int unsigned Side = 8
) (
    input  logic                  clk_i,
    input  logic                  rst_ni,
    input  logic                  clear_i,
    input  logic                  step_i,
    input  logic [Side-1:0][15:0] row_i,
    output logic [Side-1:0][15:0] column_o
);
  logic [Side-1:0][Side-1:0][15:0] cells_q;
  logic [$clog2(Side):0] steps_q;
  logic leftwards;

  assign leftwards = steps_q[$clog2(Side)];

  always_comb begin
    for (int i = 0; i < Side; i++) column_o[i] = leftwards ? cells_q[i][0] : cells_q[0][i];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {cells_q, steps_q} <= '0;
    else if (clear_i) {cells_q, steps_q} <= '0;
    else if (step_i) begin
      steps_q <= steps_q + 1'b1;
      if (leftwards) for (int r = 0; r < Side; r++) cells_q[r] <= {row_i[r], cells_q[r][Side-1:1]};
      else cells_q <= {row_i, cells_q[Side-1:1]};
    end
  end
endmodule
