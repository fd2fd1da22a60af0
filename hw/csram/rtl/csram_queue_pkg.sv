// Commands: instructions joined with their parameters, as the queue, sequencer and engines see them.

package csram_queue_pkg;
  import csram_pkg::*;

  /* verilator lint_off UNUSEDPARAM */
  localparam int unsigned Levels = 3;
  localparam int unsigned Dest = 0, Source1 = 1, Source2 = 2, Operands = 3;
  localparam int unsigned Words = LineBits / 64;
  localparam int unsigned PositionBits = $bits(line_t) + $bits(lane_t);
  /* verilator lint_on UNUSEDPARAM */

  // An operand's position and strides count in its own steps: lines, 16-bit lanes or 64-bit words.
  typedef enum logic [1:0] {
    StepLine,
    StepLane,
    StepWord
  } step_e;

  typedef logic [PositionBits-1:0] position_t;
  typedef logic [$clog2(SizeBytes / 8)-1:0] word_t;
  typedef logic [$clog2(SizeBytes):0] length_t;

  // A position, unless it lies beyond what one can hold, and so beyond the memory.
  typedef struct packed {
    logic      beyond;
    position_t position;
  } reach_t;

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic step_e alu_step_of(traits_t traits, int unsigned operand);
    /* verilator lint_on UNUSEDSIGNAL */
    if (operand == Dest && traits.lane_dest) return StepLane;
    if (operand == Source2 && traits.lane_source) return StepLane;
    return StepLine;
  endfunction

  function automatic int unsigned line_at(int unsigned position, step_e step);
    case (step)
      StepLane: return position / Lanes16;
      StepWord: return position / Words;
      default:  return position;
    endcase
  endfunction

  function automatic position_t position_of(line_t line, lane_t offset, step_e step);
    case (step)
      StepLane: return position_t'(32'(line) * Lanes16 + 32'(offset));
      StepWord: return position_t'(32'(line) * Words + 32'(offset) % Words);
      default:  return position_t'(line);
    endcase
  endfunction

  typedef struct packed {
    logic [15:0]               count;
    logic [Operands-1:0][15:0] stride;
  } loop_t;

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
    lane_t [Operands-1:0]     offset;        // of each operand's start, within its first line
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

  // ---------------------------------------------------------------- Engines

  // One run of an engine's instruction. The two byte ranges never share a line.
  typedef struct packed {
    opcode_t     opcode;
    logic [31:0] immediate;
    word_t       dest;
    word_t       source;
    length_t     dest_bytes;
    length_t     source_bytes;
  } job_t;

  // A read gives this word. A write changes the masked bytes of this word's line.
  typedef struct packed {
    logic  valid;
    logic  write;
    word_t word;
  } request_t;

  // The mask for these bytes of one word.
  function automatic line_mask_t word_mask(word_t word, logic [7:0] bytes);
    return line_mask_t'(bytes) << 8 * (32'(word) % Words);
  endfunction

  // The bytes of the word at `offset` that lie within `length`.
  function automatic logic [7:0] bytes_within(length_t offset, length_t length);
    if (offset >> 3 == length >> 3) return ~(8'hFF << length[2:0]);
    return offset < length ? 8'hFF : 8'h00;
  endfunction

  // Asks for the word at byte `offset` of a job's destination or source, unless that has ended.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic request_t next_word_of(job_t job, logic write, length_t offset);
    /* verilator lint_on UNUSEDSIGNAL */
    return '{
        valid: offset < (write ? job.dest_bytes : job.source_bytes),
        write: write,
        word: (write ? job.dest : job.source) + word_t'(offset >> 3)
    };
  endfunction
endpackage
