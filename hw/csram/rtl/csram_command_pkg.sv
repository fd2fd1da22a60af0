// Commands: instructions joined with their parameters, as the queue and the sequencer see them.

package csram_command_pkg;
  import csram_pkg::*;
  import csram_lanes_pkg::*;
  import csram_queue_pkg::*;

  /* verilator lint_off UNUSEDPARAM */
  localparam int unsigned Levels = 3;
  localparam int unsigned Dest = 0, Source1 = 1, Source2 = 2, Operands = 3;
  localparam int ExtraStages = csram_needs_pkg::ExtraStages;
  localparam int unsigned PositionBits = $bits(line_t) + $bits(lane_t);
  // With a port to the RAM, a reach may count the bytes of either memory.
  localparam int unsigned RamBytes = csram_needs_pkg::RamBytes;
  localparam int unsigned ReachBits =
      RamBytes == 0 ? PositionBits : $clog2(RamBytes > SizeBytes ? RamBytes : SizeBytes);
  /* verilator lint_on UNUSEDPARAM */

  // An operand's position and strides count in its own steps: lines, lanes or 64-bit words.
  typedef enum logic [2:0] {
    StepLane8,
    StepLane16,
    StepLane32,
    StepWord,
    StepLine
  } step_e;

  typedef logic [PositionBits-1:0] position_t;

  // A position, unless it lies beyond what one can hold, and so beyond the memory.
  typedef struct packed {
    logic                 beyond;
    logic [ReachBits-1:0] position;
  } reach_t;

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic step_e alu_step_of(traits_t traits, int unsigned operand);
    /* verilator lint_on UNUSEDSIGNAL */
    if ((operand == Dest && traits.lane_dest) || (operand == Source2 && traits.lane_source))
      return step_e'(lane_bytes_log2(traits.width));
    return StepLine;
  endfunction

  function automatic int unsigned steps_in_line(step_e step);
    case (step)
      StepLane8: return LineBytes;
      StepLane16: return Lanes16;
      StepLane32: return Lanes32;
      StepWord: return Words;
      default: return 1;
    endcase
  endfunction

  function automatic int unsigned line_at(int unsigned position, step_e step);
    case (step)
      StepLane8: return position / LineBytes;
      StepLane16: return position / Lanes16;
      StepLane32: return position / Lanes32;
      StepWord: return position / Words;
      default: return position;
    endcase
  endfunction

  // Where a lane operand starts in its line, in the narrowest lanes.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic lane_t lane_at(position_t position, width_e width);
    /* verilator lint_on UNUSEDSIGNAL */
    return lane_t'((32'(position) << lane_bytes_log2(width)) / csram_needs_pkg::NarrowestLaneBytes);
  endfunction

  function automatic position_t position_of(line_t line, lane_t offset, step_e step);
    case (step)
      StepLane8: return position_t'(32'(line) * LineBytes + 32'(offset));
      StepLane16: return position_t'(32'(line) * Lanes16 + 32'(offset) % Lanes16);
      StepLane32: return position_t'(32'(line) * Lanes32 + 32'(offset) % Lanes32);
      StepWord: return position_t'(32'(line) * Words + 32'(offset) % Words);
      default: return position_t'(line);
    endcase
  endfunction

  typedef logic signed [16:0] stride_t;

  typedef struct packed {
    logic [15:0]            count;
    stride_t [Operands-1:0] stride;
  } loop_t;

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic descends(loop_t [Levels-1:0] loop, int unsigned operand);
    /* verilator lint_on UNUSEDSIGNAL */
    descends = 1'b0;
    for (int k = 0; k < Levels; k++) descends |= loop[k].stride[operand][16];
  endfunction

  // What the innermost loop's accumulation starts from, if that loop is a reduction.
  typedef enum logic [1:0] {
    ReduceNone,
    ReduceFromZero,
    ReduceFromDest,
    ReduceFromRegister
  } reduction_e;

  typedef struct packed {
    logic [1:0] levels;  // none: the next command runs once
    reduction_e reduction;
  } repeat_t;

  typedef struct packed {
    loop_t [Levels-1:0] loop;
    logic [7:0]         dest_offset;
    logic [7:0]         source_offset;
    length_t            dest_bytes;
    length_t            source_bytes;
    repeat_t            repetition;
  } parameters_t;

  typedef struct packed {
    traits_t                  traits;
    mode_t                    mode;
    logic [31:0]              immediate;
    reduction_e               reduction;
    loop_t [Levels-1:0]       loop;          // a level that is not used has a count of one
    line_t [Operands-1:0]     line;          // where each operand starts
    lane_t [Operands-1:0]     offset;        // within that line, in the operand's steps
    length_t                  dest_bytes;
    length_t                  source_bytes;
    footprint_t               footprint;
  } command_t;

  function automatic logic overlap(range_t a, range_t b);
    return a.valid && b.valid && a.first <= b.last && b.first <= a.last;
  endfunction

  // Would running these two at once break program order?
  function automatic logic conflict(footprint_t a, footprint_t b);
    return overlap(a.dest, b.dest) || overlap(a.dest, b.source1) || overlap(a.dest, b.source2) ||
        overlap(b.dest, a.source1) || overlap(b.dest, a.source2);
  endfunction

  // ---------------------------------------------------------------- Operations

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic writes_line(uop_t uop);
    /* verilator lint_on UNUSEDSIGNAL */
    return !uop.mode.dest && (uop.traits.has_dest || !csram_needs_pkg::HasState);
  endfunction

  // Has a pipelined operation more than this many extra stages to go?
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic any_deeper(in_flight_t results, logic [2:0] stages);
    /* verilator lint_on UNUSEDSIGNAL */
    any_deeper = 1'b0;
    for (int s = 1; s < ExtraStages + 1; s++) any_deeper |= results.deep[s].valid && 3'(s) > stages;
  endfunction
endpackage
