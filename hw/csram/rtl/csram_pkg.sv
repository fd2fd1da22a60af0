// Sizes and types that the C-SRAM's modules and extensions share. Users' RTL imports all of it, so a
// new name here could clash with one of theirs: add it to another package.

package csram_pkg;
  // Which of these a build uses depends on its extensions.
  /* verilator lint_off UNUSEDPARAM */
  localparam int unsigned LineBits = csram_config_pkg::LineBits;
  localparam int unsigned SizeBytes = csram_config_pkg::SizeBytes;
  localparam int unsigned Banks = csram_config_pkg::Banks;

  localparam int unsigned LineBytes = LineBits / 8;
  localparam int unsigned Lanes16 = LineBits / 16;
  localparam int unsigned Lanes32 = LineBits / 32;
  localparam int unsigned Lines = SizeBytes / LineBytes;
  localparam int unsigned BankLines = Lines / Banks;
  /* verilator lint_on UNUSEDPARAM */

  typedef logic [LineBits-1:0] line_data_t;
  typedef logic [LineBytes-1:0] line_mask_t;
  typedef logic [$clog2(Lines)-1:0] line_t;
  typedef logic [$clog2(LineBytes / csram_needs_pkg::NarrowestLaneBytes)-1:0] lane_t;
  typedef logic [(LineBits > 64 ? $clog2(LineBits / 64) : 1)-1:0] word_index_t;  // within a line
  typedef logic [(Banks > 1 ? $clog2(Banks) : 1)-1:0] bank_t;
  typedef logic [$clog2(BankLines)-1:0] bank_row_t;
  typedef logic [Banks-1:0] bank_set_t;

  // Banks are equal contiguous ranges.
  function automatic bank_t bank_of(line_t line);
    return bank_t'(32'(line) / BankLines);
  endfunction

  // ---------------------------------------------------------------- Instructions

  typedef logic [7:0] opcode_t;

  // A set bit puts the internal register in that operand's place.
  typedef struct packed {
    logic dest;
    logic source1;
    logic source2;
  } mode_t;

  // Bits 28 to 2 of the store's address, then its data.
  typedef struct packed {
    mode_t       mode;
    opcode_t     opcode;
    logic [15:0] dest;
    logic [15:0] source2;
    logic [15:0] source1;
  } instruction_t;

  typedef enum logic [1:0] {
    Width8,
    Width16,
    Width32,
    WidthLine
  } width_e;

  // What the instruction table says about the fields of an opcode.
  typedef struct packed {
    logic [7:0] modes;  // bit m allows mode m; none for an unknown opcode
    logic       dest_is_index;  // the field holds a parameter register's number
    logic       immediate16;
    logic       immediate32;
  } syntax_t;

  typedef enum logic [1:0] {
    KindControl,
    KindAlu,
    KindEngine
  } kind_e;

  // What the instruction table says about running an opcode.
  typedef struct packed {
    kind_e      kind;
    logic [3:0] unit;            // among the ALU's units, or among the engines
    opcode_t    operation;       // the opcode that the unit is given
    logic       has_dest;
    logic       has_source1;
    logic       has_source2;
    logic       format_s;        // source 1 is in the destination's field
    logic       uses_ram;        // at the address in the immediate
    logic       reads_register;  // as a third operand
    logic [2:0] extra_cycles;    // latency less one
    logic [2:0] extra_stages;    // the same, in its place, where the unit is pipelined
    logic       accumulates;
    width_e     width;           // of the accumulation, and of a lane operand
    logic       lane_source;     // source 2 is one lane, broadcast
    logic       lane_dest;       // only one lane of the destination is written
    logic       lane_sum;        // that lane gets the sum of all the result's lanes
  } traits_t;

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic [31:0] immediate_of(instruction_t instruction, traits_t traits);
    /* verilator lint_on UNUSEDSIGNAL */
    return traits.has_source1 && !traits.format_s ? 32'(instruction.source2) : instruction[31:0];
  endfunction

  typedef enum logic [2:0] {
    FaultNone,
    FaultAccess,  // a load from the window but of a status, or a partial store to it
    FaultOpcode,
    FaultMode,
    FaultUnusedField,
    FaultRange,
    FaultRepeat,
    FaultOverlap
  } fault_e;

  // ---------------------------------------------------------------- The pipeline

  // One ALU operation on single lines.
  typedef struct packed {
    traits_t     traits;
    mode_t       mode;
    line_t       dest;
    line_t       source1;
    line_t       source2;
    lane_t       dest_lane;  // counted in the narrowest lanes
    lane_t       source2_lane;
    logic        from_zero;  // accumulate onto zero, not onto the register
    logic [31:0] immediate;
  } uop_t;

  // A result in flight: where it goes, and what the accumulate stage does to it.
  typedef struct packed {
    logic   valid;
    logic   to_register;
    logic   to_line;  // neither, if the operation only changes its unit's state
    line_t  line;
    logic   one_lane;
    lane_t  lane;
    logic   accumulates;
    logic   from_zero;
    width_e width;
    logic   lane_sum;
    logic [3:0] unit;
  } result_tag_t;

  // A pipelined operation's tag starts in deep[its extra stages], and moves down to `read`.
  typedef struct packed {
    result_tag_t [(csram_needs_pkg::ExtraStages > 0 ? csram_needs_pkg::ExtraStages : 1):1] deep;
    result_tag_t read;
    result_tag_t execute;
    result_tag_t accumulate;
    result_tag_t write;
  } in_flight_t;

  // Where an operand comes from. A stage's name is where its producer will be when it is fetched.
  typedef enum logic [2:0] {
    FromNowhere,  // unused, or in the operand register already
    FromBank,
    FromRegister,
    FromExecute,
    FromAccumulate,
    FromWrite
  } origin_e;

  typedef struct packed {
    origin_e origin;
    bank_t   bank;
  } fetch_t;

  // ---------------------------------------------------------------- Banks and hazards

  typedef struct packed {
    logic  valid;
    logic  write;
    line_t line;
  } access_t;

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic bank_set_t bank_used_by(access_t access);
    /* verilator lint_on UNUSEDSIGNAL */
    return bank_set_t'(access.valid) << bank_of(access.line);
  endfunction

  typedef struct packed {
    logic  valid;
    line_t first;
    line_t last;
  } range_t;

  // The lines that a command has yet to write and read.
  typedef struct packed {
    range_t dest;
    range_t source1;
    range_t source2;
  } footprint_t;

  function automatic logic covers(range_t range, line_t line);
    return range.valid && range.first <= line && line <= range.last;
  endfunction

  // Would a load or store, let through now, overtake this command?
  function automatic logic blocks(footprint_t command, logic write, line_t line);
    return covers(command.dest, line) ||
        (write && (covers(command.source1, line) || covers(command.source2, line)));
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic lands_in(result_tag_t tag, range_t range);
    return tag.valid && tag.to_line && covers(range, tag.line);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  function automatic logic any_lands_in(in_flight_t results, range_t range);
    for (int s = 1; s < csram_needs_pkg::ExtraStages + 1; s++)
      if (lands_in(results.deep[s], range)) return 1'b1;
    return lands_in(results.read, range) || lands_in(results.execute, range) ||
        lands_in(results.accumulate, range) || lands_in(results.write, range);
  endfunction

  // One bit for each thing that can happen in a cycle, for performance counters.
  typedef struct packed {
    logic [7:0] engine_busy;
    logic       bus_stall;       // the CPU waits for a grant
    logic       stall_queue;     // the ALU has no work, and the next command waits for an engine
    logic       stall_latency;   // the ALU waits for a unit that takes several cycles
    logic       stall_hazard;    // the ALU waits for an earlier result
    logic       stall_bank;      // the ALU waits for a bank
    logic       alu_busy;        // the ALU starts an operation
    logic       accepted;        // the port takes an instruction
  } activity_t;

  // ---------------------------------------------------------------- Arithmetic

  // a + b + carry in each lane of a word. A spare bit below each byte passes the carry from the
  // byte before (1 + 0), or stops it and injects the new one (carry + carry).
  function automatic logic [31:0] add_lanes(logic [31:0] a, logic [31:0] b, logic carry,
                                            width_e width);
    logic [3:0] starts_lane;
    logic [35:0] wide_a, wide_b, sum;
    starts_lane = {width == Width8, width == Width8 || width == Width16, width == Width8, 1'b1};
    for (int i = 0; i < 4; i++) begin
      wide_a[9*i+:9] = {a[8*i+:8], !starts_lane[i] || carry};
      wide_b[9*i+:9] = {b[8*i+:8], starts_lane[i] && carry};
    end
    sum = wide_a + wide_b;
    for (int i = 0; i < 4; i++) add_lanes[8*i+:8] = sum[9*i+1+:8];
  endfunction

  function automatic line_data_t summed_in_each_lane(line_data_t line);
    logic [15:0] sum;
    sum = '0;
    for (int i = 0; i < Lanes16; i++) sum += line[16*i+:16];
    return {Lanes16{sum}};
  endfunction
endpackage
