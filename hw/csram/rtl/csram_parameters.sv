// The parameter registers, and the pending `repeat`. A command captures them when it is queued.

module csram_parameters
  import csram_pkg::*;
  import csram_queue_pkg::*;
  import csram_isa_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic         valid_i,
    input  instruction_t instruction_i,
    output logic         out_of_range_o,

    input  logic        command_queued_i,
    output parameters_t parameters_o
);
  // Registers 2k and 2k + 1 describe loop k.
  localparam logic [15:0] Offsets = 6, DestBytes = 7, SourceBytes = 8;

  logic [15:0] index;
  logic [31:0] value;
  logic sets;

  assign index = instruction_i.dest;
  assign value = instruction_i[31:0];
  assign sets  = valid_i && instruction_i.opcode == OpParam;

  always_comb begin
    out_of_range_o = 1'b0;
    if (sets) begin
      case (index)
        Offsets: out_of_range_o = value[31:16] != '0;
        DestBytes, SourceBytes: out_of_range_o = value > SizeBytes;
        default: out_of_range_o = index > SourceBytes;
      endcase
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) parameters_o <= '0;
    else if (sets && !out_of_range_o) begin
      for (int k = 0; k < Levels; k++) begin
        if (csram_config_pkg::HasSequencer && index == 16'(2 * k))
          {parameters_o.loop[k].stride[Dest], parameters_o.loop[k].count} <= value;
        if (csram_config_pkg::HasSequencer && index == 16'(2 * k + 1))
          {parameters_o.loop[k].stride[Source2], parameters_o.loop[k].stride[Source1]} <= value;
      end
      if (index == Offsets) {parameters_o.source_offset, parameters_o.dest_offset} <= value[15:0];
      if (index == DestBytes) parameters_o.dest_bytes <= length_t'(value);
      if (index == SourceBytes) parameters_o.source_bytes <= length_t'(value);
    end else if (csram_config_pkg::HasSequencer && valid_i && instruction_i.opcode == OpRepeat)
      parameters_o.repetition <= value[3:0];
    else if (command_queued_i) parameters_o.repetition <= '0;
  end

  logic unused;
  assign unused = ^instruction_i.mode;
endmodule
