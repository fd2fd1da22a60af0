// The state of the tile's unit under any inputs, in a line of one group. The products are not proved.

module tile_proof
  import csram_pkg::*;
  import csram_isa_pkg::*;
(
    input logic       clk_i,
    input logic       rst_ni,
    input logic       clear_i,
    input logic       valid_i,
    input opcode_t    opcode_i,
    input line_data_t a_i,
    input line_data_t b_i
);
  localparam int unsigned Side = Lanes16;

  typedef logic [Side-1:0][Side-1:0][15:0] square_t;

  function automatic square_t transposed(square_t square);
    for (int r = 0; r < Side; r++) for (int c = 0; c < Side; c++) transposed[r][c] = square[c][r];
  endfunction

  line_data_t result;
  square_t sums, cells;
  logic [$clog2(Side):0] steps;

  csram_unit_tile u_tile (
      .register_i ('0),
      .immediate_i('0),
      .result_o   (result),
      .*
  );

  assign sums  = u_tile.g_group[0].sums_q;
  assign cells = u_tile.g_group[0].u_transposer.cells_q;
  assign steps = u_tile.g_group[0].u_transposer.steps_q;

  // The transposer as the manual has it: a queue of lines, transposed each time that it has filled.
  square_t queue_q, pushed;
  logic [$clog2(Side)-1:0] filled_q;
  logic transposes, pushes, shifts;

  assign transposes = valid_i && opcode_i == OpTranspose16;
  assign pushes = transposes || (valid_i && opcode_i == OpTouter16);
  assign shifts = valid_i && opcode_i == OpTileShift;
  assign pushed = {transposes ? a_i : b_i, queue_q[Side-1:1]};

  always_ff @(posedge clk_i) begin
    if (!rst_ni || clear_i) {queue_q, filled_q} <= '0;
    else if (pushes) begin
      queue_q  <= filled_q == '1 ? transposed(pushed) : pushed;
      filled_q <= filled_q + 1'b1;
    end
  end

  logic cleared_q, known_q;
  square_t next_sums_q;

  always_ff @(posedge clk_i) begin
    cleared_q <= !rst_ni || clear_i;
    known_q <= !valid_i || transposes || shifts;
    next_sums_q <= shifts ? {a_i, sums[Side-1:1]} : sums;
    if (rst_ni) begin
      assert (!cleared_q || {sums, cells, steps} == '0);
      // Only a product or a shift changes T, and a shift only moves its rows.
      assert (cleared_q || !known_q || sums == next_sums_q);
      assert (!shifts || result == sums[0]);
      assert (!transposes || result == queue_q[0]);
      // These two make the one above hold by induction.
      assert (steps[$clog2(Side)-1:0] == filled_q);
      assert (queue_q == (steps[$clog2(Side)] ? transposed(cells) : cells));
    end
  end
endmodule
