// Turns an ALU command into one operation for each turn of its nested loops, at one a cycle.
//
// In a reduction, every turn of the innermost loop but the last accumulates in the register, and
// the last one writes the destination.

module csram_sequencer
  import csram_pkg::*;
  import csram_command_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic     load_i,
    input  command_t command_i,
    output logic     ready_o,

    output logic       valid_o,
    output uop_t       uop_o,
    input  logic       issued_i,
    output footprint_t footprint_o
);
  command_t command_q;
  // Each operand's position at the start of the current turn of each loop, and the turns left.
  position_t [Levels-1:0][Operands-1:0] position_q;
  logic [Levels-1:0][15:0] turns_q;
  logic first_turn_q, dest_fetched_q;

  logic [Levels-1:0] last_turn;
  logic fetches_dest, steps;

  always_comb begin
    last_turn = '1;
    if (csram_config_pkg::HasSequencer && valid_o)
      for (int k = 0; k < Levels; k++) last_turn[k] = turns_q[k] == 16'd1;
  end

  assign fetches_dest = command_q.reduction == ReduceFromDest && first_turn_q && !dest_fetched_q;
  assign steps = issued_i && !fetches_dest;
  assign ready_o = !valid_o || (steps && &last_turn);

  function automatic line_t line_of(int unsigned level, int unsigned operand);
    return line_t'(line_at(32'(position_q[level][operand]), alu_step_of(command_q.traits, operand)));
  endfunction

  always_comb begin
    uop_o = 'x;
    footprint_o = 'x;
    {footprint_o.dest.valid, footprint_o.source1.valid, footprint_o.source2.valid} = '0;
    if (valid_o) begin
      uop_o.traits = command_q.traits;
      uop_o.mode = command_q.mode;
      uop_o.dest = line_of(0, Dest);
      uop_o.source1 = line_of(0, Source1);
      uop_o.source2 = line_of(0, Source2);
      uop_o.dest_lane = lane_at(position_q[0][Dest], command_q.traits.width);
      uop_o.source2_lane = lane_at(position_q[0][Source2], command_q.traits.width);
      uop_o.from_zero = command_q.reduction == ReduceFromZero && first_turn_q;
      uop_o.immediate = command_q.immediate;
      if (fetches_dest) begin
        uop_o.traits = csram_isa_pkg::traits_of(csram_isa_pkg::OpCopy);
        uop_o.mode = '{dest: 1'b1, source1: 1'b0, source2: 1'b0};
        uop_o.source1 = uop_o.dest;
      end else if (command_q.reduction != ReduceNone && !last_turn[0]) begin
        uop_o.mode.dest = 1'b1;
        uop_o.traits.lane_dest = 1'b0;
        uop_o.traits.lane_sum = 1'b0;
      end

      // Where no stride is negative, what the outermost loop has passed is free again.
      footprint_o = command_q.footprint;
      if (!descends(command_q.loop, Dest)) footprint_o.dest.first = line_of(Levels - 1, Dest);
      if (!descends(command_q.loop, Source1)) footprint_o.source1.first = line_of(Levels - 1, Source1);
      if (!descends(command_q.loop, Source2)) footprint_o.source2.first = line_of(Levels - 1, Source2);
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) valid_o <= 1'b0;
    else valid_o <= load_i || !ready_o;
  end

  // The innermost loop with turns left takes a step, and those inside it start again from there.
  logic [1:0] level;
  position_t [Operands-1:0] next;

  always_comb begin
    level = !last_turn[0] ? 2'd0 : !last_turn[1] ? 2'd1 : 2'd2;
    next  = 'x;
    if (valid_o) begin
      for (int o = 0; o < Operands; o++)
      next[o] = position_q[level][o] + position_t'($signed(command_q.loop[level].stride[o]));
    end
  end

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic position_t [Operands-1:0] starts_of(command_t command);
    /* verilator lint_on UNUSEDSIGNAL */
    for (int o = 0; o < Operands; o++)
    starts_of[o] = position_of(command.line[o], command.offset[o], alu_step_of(command.traits, o));
  endfunction

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      command_q <= command_i;
      position_q <= {Levels{starts_of(command_i)}};
      for (int k = 0; k < Levels; k++) turns_q[k] <= command_i.loop[k].count;
      first_turn_q   <= 1'b1;
      dest_fetched_q <= 1'b0;
    end else if (issued_i) begin
      dest_fetched_q <= fetches_dest;
      if (steps && !(&last_turn)) begin
        first_turn_q <= last_turn[0];
        for (int k = 0; k < Levels; k++) begin
          if (2'(k) <= level) begin
            position_q[k] <= next;
            turns_q[k] <= 2'(k) == level ? turns_q[k] - 1'b1 : command_q.loop[k].count;
          end
        end
      end
    end
  end

  logic unused;
  assign unused = ^command_q;
endmodule
