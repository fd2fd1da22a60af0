// The parameter registers, and the pending `repeat`. A command captures the wrapper's when it is
// queued. Those that extensions bring are read in place, so setting one waits for its readers.

module csram_parameters
  import csram_pkg::*;
  import csram_queue_pkg::*;
  import csram_command_pkg::*;
  import csram_isa_pkg::*;
  import csram_own_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic         valid_i,
    input  instruction_t instruction_i,
    output logic         out_of_range_o,

    input  logic       alu_pending_i,
    input  logic [7:0] engine_pending_i,
    output logic       waits_o,

    input  logic        command_queued_i,
    output parameters_t parameters_o,
    output own_values_t own_values_o
);
  // Registers 2k and 2k + 1 describe loop k. With Signed added to the number, strides have a sign.
  localparam logic [15:0] Offsets = 6, DestBytes = 7, SourceBytes = 8, Signed = 9;

  logic [15:0] index;
  logic [31:0] value;
  logic sets, takes, is_signed;
  stride_t low, high;
  own_parameter_t own;

  assign index = instruction_i.dest;
  assign value = instruction_i[31:0];
  assign own = own_parameter_of(index);
  assign sets = valid_i && instruction_i.opcode == OpParam;
  assign takes = sets && !out_of_range_o;

  assign is_signed = index[3];
  assign low = {is_signed && value[15], value[15:0]};
  assign high = {is_signed && value[31], value[31:16]};

  always_comb begin
    out_of_range_o = 1'b0;
    if (sets) begin
      case (index)
        Offsets: out_of_range_o = value[31:16] != '0;
        DestBytes, SourceBytes: out_of_range_o = value > SizeBytes;
        default: out_of_range_o = index >= Signed + Offsets;
      endcase
      if (own.largest != '0) out_of_range_o = (value & ~own.largest) != '0;
    end
  end

  assign waits_o = takes && ((own.alu_reads && alu_pending_i) || (own.engines_read & engine_pending_i) != '0);

  function automatic logic names_loop_register(logic [15:0] number);
    return csram_config_pkg::HasSequencer && (index == number || index == Signed + number);
  endfunction

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) parameters_o <= '0;
    else if (takes) begin
      for (int k = 0; k < Levels; k++) begin
        if (names_loop_register(16'(2 * k)))
          {parameters_o.loop[k].stride[Dest], parameters_o.loop[k].count} <= {high, value[15:0]};
        if (names_loop_register(16'(2 * k + 1)))
          {parameters_o.loop[k].stride[Source2], parameters_o.loop[k].stride[Source1]} <= {high, low};
      end
      if (index == Offsets) {parameters_o.source_offset, parameters_o.dest_offset} <= value[15:0];
      if (index == DestBytes) parameters_o.dest_bytes <= length_t'(value);
      if (index == SourceBytes) parameters_o.source_bytes <= length_t'(value);
    end else if (csram_config_pkg::HasSequencer && valid_i && instruction_i.opcode == OpRepeat)
      parameters_o.repetition <= value[3:0];
    else if (command_queued_i) parameters_o.repetition <= '0;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) own_values_o <= '0;
    else if (takes && own.largest != '0 && !waits_o) begin
      for (int p = 0; p < $size(own_values_o); p++) if (own.index == 8'(p)) own_values_o[p] <= value;
    end
  end

  logic unused;
  assign unused = ^instruction_i.mode;
endmodule
