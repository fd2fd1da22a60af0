// The front end of a C-SRAM without a command queue: the decoded instruction is the operation
// that waits to issue.

module csram_direct
  import csram_pkg::*;
(
    input  logic         valid_i,
    input  instruction_t instruction_i,
    input  traits_t      traits_i,
    output logic         done_o,

    output logic uop_valid_o,
    output uop_t uop_o,
    input  logic uop_issued_i,

    input  access_t access_i,
    output logic    blocks_access_o
);
  assign uop_valid_o = valid_i && traits_i.kind == KindAlu;
  assign done_o = !uop_valid_o || uop_issued_i;

  assign uop_o = '{
          traits: traits_i,
          mode: instruction_i.mode,
          dest: line_t'(instruction_i.dest),
          source1: line_t'(instruction_i.source1),
          source2: line_t'(instruction_i.source2),
          dest_lane: '0,
          source2_lane: '0,
          from_zero: 1'b0,
          immediate: immediate_of(instruction_i, traits_i)
      };

  footprint_t footprint;

  always_comb begin
    footprint = '0;
    blocks_access_o = 1'b0;
    if (access_i.valid && uop_valid_o) begin
      footprint.dest = '{csram_command_pkg::writes_line(uop_o), uop_o.dest, uop_o.dest};
      footprint.source1 = '{
          traits_i.has_source1 && !uop_o.mode.source1,
          uop_o.source1,
          uop_o.source1
      };
      footprint.source2 = '{
          traits_i.has_source2 && !uop_o.mode.source2,
          uop_o.source2,
          uop_o.source2
      };
      blocks_access_o = blocks(footprint, access_i.write, access_i.line);
    end
  end

  logic unused;
  assign unused = ^{instruction_i.opcode, instruction_i.dest};
endmodule
