// Joins the decoded instruction with the parameters, finds the lines that it will touch, and checks
// it whole before any of it runs.

module csram_command
  import csram_pkg::*;
  import csram_queue_pkg::*;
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
  loop_t [Levels-1:0] loop;
  logic [Operands-1:0][PositionBits+1:0] span;

  assign repetition = parameters_i.repetition;

  always_comb begin
    loop = 'x;
    if (valid_i) begin
      for (int k = 0; k < Levels; k++) begin
        loop[k] = parameters_i.loop[k];
        if (k >= repetition.levels) loop[k].count = 16'd1;
      end
      // A reduction has one destination for all of its innermost loop.
      if (repetition.reduction != ReduceNone) loop[0].stride[Dest] = '0;
    end
  end

  csram_span u_span (
      .clk_i,
      .rst_ni,
      .measure_i(valid_i),
      .clear_i  (leaves_i),
      .levels_i (repetition.levels),
      .loop_i   (loop),
      .measured_o,
      .span_o   (span)
  );

  typedef struct packed {
    position_t start;
    range_t    range;
    logic      out_of_range;
    logic      accessed;      // the load or store on the bus names one of its lines
  } operand_t;

  function automatic operand_t place(logic in_memory, step_e step, logic [15:0] line,
                                     logic [7:0] offset, length_t bytes,
                                     logic [PositionBits+1:0] travel);
    int unsigned per_line, last, last_line, accessed;
    logic [PositionBits+6:0] bytes_beyond;
    logic touched;
    case (step)
      StepLane: place.start = position_t'(32'(line) * Lanes16 + 32'(offset) % Lanes16);
      StepWord: place.start = position_t'(32'(line) * Words + 32'(offset) % Words);
      default:  place.start = position_t'(line);
    endcase
    per_line = step == StepLane ? Lanes16 : Words;
    touched = in_memory && (step != StepWord || bytes != '0);
    // The last word is at (bytes - 1) / 8, written so that the whole sum needs one carry chain.
    last = 32'(place.start) + 32'(travel) + (step == StepWord ? 32'(bytes) / 8 : 0) +
        {32{step == StepWord && bytes[2:0] == '0}};
    last_line = line_at(last, step);
    place.range = '{touched, line_t'(line), line_t'(last_line)};
    place.out_of_range = touched && (last_line >= Lines || (step != StepLine && 32'(offset) >= per_line));

    // The same answer as covers(), from one sum: every bank's arbiter waits for this one.
    accessed = position_of(access_i.line, step);
    bytes_beyond = $bits(bytes_beyond)'(8 * accessed - 8 * 32'(place.start) - 8 * 32'(travel) - (step == StepWord ? 32'(bytes) : 1));
    place.accessed = touched && access_i.line >= line_t'(line) && bytes_beyond[PositionBits+6];
  endfunction

  function automatic logic repeat_allowed();
    if (traits_i.kind == KindEngine)
      return repetition.levels <= 2'd1 && repetition.reduction == ReduceNone;
    if (repetition.reduction == ReduceNone) return 1'b1;
    return traits_i.accumulates && !instruction_i.mode.dest &&
        !(traits_i.lane_dest && repetition.reduction == ReduceFromDest);
  endfunction

  operand_t dest, source1, source2;
  length_t source_bytes;

  always_comb begin
    {dest, source1, source2} = 'x;
    source_bytes = 'x;
    command_o = 'x;
    fault_o = FaultNone;
    blocks_access_o = 1'b0;
    if (valid_i) begin
      source_bytes = length_t'(csram_isa_pkg::fixed_source_bytes(instruction_i.opcode));
      if (source_bytes == '0) source_bytes = parameters_i.source_bytes;

      dest = place(
        traits_i.has_dest && !instruction_i.mode.dest,
        step_of(traits_i, Dest),
        instruction_i.dest,
        parameters_i.dest_offset,
        parameters_i.dest_bytes,
        span[Dest]
      );
      source1 = place(
        traits_i.has_source1 && !instruction_i.mode.source1,
        step_of(traits_i, Source1),
        instruction_i.source1,
        parameters_i.source_offset,
        source_bytes,
        span[Source1]
      );
      source2 = place(
        traits_i.has_source2 && !instruction_i.mode.source2,
        traits_i.lane_source ? StepLane : StepLine,
        instruction_i.source2,
        parameters_i.source_offset,
        '0,
        span[Source2]
      );

      command_o.traits = traits_i;
      command_o.mode = instruction_i.mode;
      command_o.immediate = immediate_of(instruction_i, traits_i);
      command_o.reduction = repetition.reduction;
      command_o.loop = loop;
      command_o.start = {source2.start, source1.start, dest.start};
      command_o.dest_bytes = traits_i.has_dest ? parameters_i.dest_bytes : '0;
      command_o.source_bytes = traits_i.has_source1 ? source_bytes : '0;
      command_o.footprint = '{dest.range, source1.range, source2.range};

      blocks_access_o = !measured_o || dest.accessed ||
          (access_i.write && (source1.accessed || source2.accessed));

      if (!measured_o) fault_o = FaultNone;
      else if (!repeat_allowed()) fault_o = FaultRepeat;
      else if (loop[0].count == '0 || loop[1].count == '0 || loop[2].count == '0 ||
               dest.out_of_range || source1.out_of_range || source2.out_of_range)
        fault_o = FaultRange;
      else if (traits_i.kind == KindEngine && overlap(dest.range, source1.range))
        fault_o = FaultOverlap;
    end
  end

  logic unused;
  assign unused = access_i.valid;
endmodule
