// Joins the decoded instruction with the parameters, finds the lines that it will touch, and checks
// it whole before any of it runs.

module csram_command
  import csram_pkg::*;
  import csram_queue_pkg::*;
  import csram_command_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic         valid_i,
    input instruction_t instruction_i,
    input traits_t      traits_i,
    input parameters_t  parameters_i,
    input logic         leaves_i,

    output logic     measured_o,  // the other outputs hold; command_o is undefined unless valid_i
    output fault_e   fault_o,
    output command_t command_o,

    input  access_t access_i,
    output logic    blocks_access_o
);
  repeat_t repetition;
  logic is_engine;
  loop_t [Levels-1:0] loop;

  assign repetition = parameters_i.repetition;
  assign is_engine  = traits_i.kind == KindEngine;

  always_comb begin
    loop = 'x;
    if (valid_i) begin
      for (int k = 0; k < Levels; k++) begin
        loop[k] = parameters_i.loop[k];
        if (k >= repetition.levels) begin
          loop[k].count = 16'd1;
          for (int o = 0; o < Operands; o++) loop[k].stride[o][16] = 1'b0;
        end
      end
      // A reduction has one destination for all of its innermost loop.
      if (repetition.reduction != ReduceNone) loop[0].stride[Dest] = '0;
    end
  end

  // An operand as the instruction and the parameters give it.
  typedef struct packed {
    logic   in_memory;
    logic   empty;
    step_e  step;
    line_t  line;
    lane_t  offset;
    reach_t start;
    reach_t first_run;   // where its first run ends
    logic   bad_offset;
  } operand_t;

  function automatic operand_t place(logic in_memory, step_e step, line_t line, logic [7:0] offset,
                                     length_t bytes);
    place.in_memory = in_memory;
    place.empty = step == StepWord && bytes == '0;
    place.step = step;
    place.line = line;
    place.offset = lane_t'(offset);
    place.start = reach_t'(position_of(line, place.offset, step));
    place.first_run = reach_t'(32'(place.start) + (step == StepWord ? (32'(bytes) - 1) / 8 : 0));
    place.bad_offset = step != StepLine && 32'(offset) >= steps_in_line(step);
  endfunction

  operand_t [Operands-1:0] operand;
  reach_t [Operands-1:0] start, first_run, first, last;
  length_t source_bytes;
  logic [31:0] ram_offset;

  always_comb begin
    {operand, start, first_run, source_bytes, ram_offset} = 'x;
    if (valid_i) begin
      source_bytes = length_t'(csram_isa_pkg::fixed_source_bytes(instruction_i.opcode));
      if (source_bytes == '0) source_bytes = parameters_i.source_bytes;

      operand[Dest] = place(
        traits_i.has_dest && !instruction_i.mode.dest,
        is_engine ? StepWord : alu_step_of(traits_i, Dest),
        line_t'(instruction_i.dest),
        parameters_i.dest_offset,
        parameters_i.dest_bytes
      );
      operand[Source1] = place(
        traits_i.has_source1 && !instruction_i.mode.source1,
        is_engine ? StepWord : alu_step_of(traits_i, Source1),
        line_t'(traits_i.format_s ? instruction_i.dest : instruction_i.source1),
        parameters_i.source_offset,
        source_bytes
      );
      operand[Source2] = place(
        traits_i.has_source2 && !instruction_i.mode.source2,
        alu_step_of(traits_i, Source2),
        line_t'(instruction_i.source2),
        parameters_i.source_offset,
        '0
      );
      for (int o = 0; o < Operands; o++) {start[o], first_run[o]} = {operand[o].start, operand[o].first_run};

      // An engine has no source 2. The RAM's side of its command takes that place, in bytes.
      ram_offset = instruction_i[31:0] ^ csram_needs_pkg::RamBase;
      if (traits_i.uses_ram) begin
        start[Source2] = '{ram_offset >> ReachBits != '0, ram_offset[ReachBits-1:0]};
        first_run[Source2] = reach_t'(32'(start[Source2].position) - 1 +
                                      (traits_i.has_dest ? 32'(parameters_i.dest_bytes) : 32'(source_bytes)));
      end
    end
  end

  // An ALU instruction that runs once touches only the lines that it names, and does not wait here.
  // The others' extents come from registers, since every bank's arbiter depends on them.
  logic has_span, span_measured;
  logic [Operands-1:0] empty_q;

  assign has_span   = is_engine || repetition.levels != '0;
  assign measured_o = !has_span || span_measured;

  always_ff @(posedge clk_i) begin
    if (valid_i) for (int o = 0; o < Operands; o++) empty_q[o] <= operand[o].empty;
  end

  csram_span u_span (
      .clk_i,
      .rst_ni,
      .measure_i  (valid_i && has_span),
      .clear_i    (leaves_i),
      .levels_i   (repetition.levels),
      .loop_i     (loop),
      .start_i    (start),
      .first_run_i(first_run),
      .measured_o (span_measured),
      .first_o    (first),
      .last_o     (last)
  );

  function automatic logic repeat_allowed();
    if (is_engine)
      return repetition.levels <= 2'd1 && repetition.reduction == ReduceNone;
    if (repetition.reduction == ReduceNone) return 1'b1;
    return traits_i.accumulates && !instruction_i.mode.dest &&
        !(traits_i.lane_dest && repetition.reduction == ReduceFromDest);
  endfunction

  range_t [Operands-1:0] range;
  int unsigned last_line;
  logic out_of_range, may_descend;

  assign may_descend = csram_config_pkg::HasSequencer && has_span;

  always_comb begin
    {range, last_line, out_of_range} = 'x;
    command_o = 'x;
    fault_o = FaultNone;
    blocks_access_o = 1'b0;
    if (valid_i) begin
      out_of_range = loop[0].count == '0 || loop[1].count == '0 || loop[2].count == '0;
      for (int o = 0; o < Operands; o++) begin
        last_line = line_at(32'(last[o]), operand[o].step);
        range[o] = '{
            valid: operand[o].in_memory && !(is_engine && empty_q[o]),
            first: may_descend ? line_t'(line_at(32'(first[o]), operand[o].step)) : operand[o].line,
            last: has_span ? line_t'(last_line) : operand[o].line
        };
        out_of_range |= range[o].valid && (operand[o].bad_offset || (has_span && last_line >= Lines) ||
                                           (may_descend && first[o].beyond));
      end
      if (traits_i.uses_ram && (range[Dest].valid || range[Source1].valid))
        out_of_range |= first[Source2].beyond || 32'(last[Source2]) + 1 > RamBytes;

      command_o.traits = traits_i;
      command_o.mode = instruction_i.mode;
      command_o.immediate = immediate_of(instruction_i, traits_i);
      command_o.reduction = repetition.reduction;
      command_o.loop = loop;
      command_o.line = {operand[Source2].line, operand[Source1].line, operand[Dest].line};
      command_o.offset = {operand[Source2].offset, operand[Source1].offset, operand[Dest].offset};
      command_o.dest_bytes = traits_i.has_dest ? parameters_i.dest_bytes : '0;
      command_o.source_bytes = traits_i.has_source1 ? source_bytes : '0;
      command_o.footprint = '{range[Dest], range[Source1], range[Source2]};

      blocks_access_o = !measured_o || blocks(command_o.footprint, access_i.write, access_i.line);

      if (!measured_o) fault_o = FaultNone;
      else if (!repeat_allowed()) fault_o = FaultRepeat;
      else if (out_of_range) fault_o = FaultRange;
      else if (is_engine && overlap(range[Dest], range[Source1]))
        fault_o = FaultOverlap;
    end
  end

  logic unused;
  assign unused = access_i.valid;
endmodule
