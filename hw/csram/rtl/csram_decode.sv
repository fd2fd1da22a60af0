// Holds the instruction that the port accepted last, with its traits and any fault that its own
// bits show.

module csram_decode
  import csram_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic         accept_i,
    input  logic         whole_store_i,
    input  instruction_t instruction_i,
    output logic         ready_o,

    // The held instruction leaves when it is done, or faults here or in the front end.
    output logic         valid_o,
    output fault_e       fault_o,
    output instruction_t instruction_o,
    output traits_t      traits_o,
    input  logic         done_i,
    input  fault_e       front_fault_i
);
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic fault_e check(instruction_t instruction, traits_t traits, syntax_t syntax);
    /* verilator lint_on UNUSEDSIGNAL */
    logic dest_line, source1_line, source2_line;
    dest_line = (traits.has_dest && !instruction.mode.dest) || traits.format_s;
    source1_line = traits.has_source1 && !instruction.mode.source1 && !traits.format_s;
    source2_line = traits.has_source2 && !instruction.mode.source2;

    if (syntax.modes == '0) return FaultOpcode;
    if (!syntax.modes[instruction.mode]) return FaultMode;
    if ((instruction.dest != '0 && !dest_line && !syntax.dest_is_index) ||
        (instruction.source1 != '0 && !source1_line && !syntax.immediate32) ||
        (instruction.source2 != '0 && !source2_line && !syntax.immediate32 && !syntax.immediate16))
      return FaultUnusedField;
    if ((dest_line && 32'(instruction.dest) >= Lines) ||
        (source1_line && 32'(instruction.source1) >= Lines) ||
        (source2_line && 32'(instruction.source2) >= Lines) ||
        !csram_isa_pkg::immediate_allowed(instruction))
      return FaultRange;
    return FaultNone;
  endfunction

  logic   held_q;
  fault_e fault_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) held_q <= 1'b0;
    else held_q <= accept_i || (held_q && !done_i && fault_o == FaultNone);
  end

  always_ff @(posedge clk_i) begin
    if (accept_i) begin
      instruction_o <= instruction_i;
      traits_o <= csram_isa_pkg::traits_of(instruction_i.opcode);
      fault_q <= !whole_store_i ? FaultAccess : check(
          instruction_i,
          csram_isa_pkg::traits_of(instruction_i.opcode),
          csram_isa_pkg::syntax_of(instruction_i.opcode)
      );
    end
  end

  assign valid_o = held_q && fault_q == FaultNone;
  assign fault_o = !held_q ? FaultNone : valid_o ? front_fault_i : fault_q;
  // Nothing is accepted in the cycle of a fault, so a fault always belongs to the last instruction.
  assign ready_o = !held_q || (done_i && fault_o == FaultNone);
endmodule
