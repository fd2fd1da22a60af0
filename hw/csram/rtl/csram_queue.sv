// The front end of a C-SRAM with several units. Two commands can wait: one in the decoder, and one
// at the head. They start in order, each when its unit is free and no other unit's command
// conflicts with it; then they run side by side.

module csram_queue
  import csram_pkg::*;
  import csram_command_pkg::*;
  import csram_own_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic         valid_i,
    input  instruction_t instruction_i,
    input  traits_t      traits_i,
    output logic         done_o,
    output fault_e       fault_o,

    output logic       uop_valid_o,
    output uop_t       uop_o,
    input  logic       uop_issued_i,
    input  in_flight_t in_flight_i,

    output own_values_t own_values_o,

    output logic           head_valid_o,
    output command_t       head_o,
    output logic     [7:0] engine_start_o,
    input  logic     [7:0] engine_busy_i,
    output logic     [7:0] engine_pending_o,
    input  logic           engine_conflict_i,

    input  access_t access_i,
    output logic    blocks_access_o,
    output logic    head_waits_o
);
  logic is_command, measured, queued, bad_parameter, starts, has_room, command_blocks_access;
  logic alu_pending, parameter_waits;
  parameters_t parameters;
  command_t command;
  fault_e command_fault;

  assign is_command = valid_i && traits_i.kind != KindControl;
  assign has_room = !head_valid_o || starts;
  assign queued = is_command && measured && command_fault == FaultNone && has_room;
  assign done_o = is_command ? queued : !parameter_waits;
  assign fault_o = bad_parameter ? FaultRange : command_fault;

  // An operation in the execute stage is in its unit's last cycle, and so no longer pending.
  assign alu_pending = (head_valid_o && head_o.traits.kind == KindAlu) || uop_valid_o ||
      any_deeper(in_flight_i, '0) || in_flight_i.read.valid;
  assign engine_pending_o = engine_busy_i |
      8'(head_valid_o && head_o.traits.kind == KindEngine) << head_o.traits.unit[2:0];

  csram_parameters u_parameters (
      .clk_i,
      .rst_ni,
      .valid_i,
      .instruction_i,
      .out_of_range_o  (bad_parameter),
      .alu_pending_i   (alu_pending),
      .engine_pending_i(engine_pending_o),
      .waits_o         (parameter_waits),
      .command_queued_i(queued),
      .parameters_o    (parameters),
      .own_values_o
  );

  csram_command u_command (
      .clk_i,
      .rst_ni,
      .valid_i     (is_command),
      .instruction_i,
      .traits_i,
      .parameters_i(parameters),
      .leaves_i    (queued || command_fault != FaultNone),
      .measured_o  (measured),
      .fault_o     (command_fault),
      .command_o   (command),
      .access_i,
      .blocks_access_o(command_blocks_access)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) head_valid_o <= 1'b0;
    else head_valid_o <= queued || head_waits_o;
  end

  always_ff @(posedge clk_i) begin
    if (queued) head_o <= command;
  end

  logic sequencer_ready, alu_starts, alu_conflict;
  footprint_t alu_footprint;

  csram_sequencer u_sequencer (
      .clk_i,
      .rst_ni,
      .load_i     (alu_starts),
      .command_i  (head_o),
      .ready_o    (sequencer_ready),
      .valid_o    (uop_valid_o),
      .uop_o,
      .issued_i   (uop_issued_i),
      .footprint_o(alu_footprint)
  );

  always_comb begin
    alu_starts = 1'b0;
    alu_conflict = 1'b0;
    engine_start_o = '0;
    if (head_valid_o && !engine_conflict_i) begin
      if (head_o.traits.kind == KindAlu) alu_starts = sequencer_ready;
      else begin
        alu_conflict = conflict(head_o.footprint, alu_footprint) ||
            any_lands_in(in_flight_i, head_o.footprint.dest) ||
            any_lands_in(in_flight_i, head_o.footprint.source1);
        engine_start_o = (8'(!alu_conflict) << head_o.traits.unit[2:0]) & ~engine_busy_i;
      end
    end
  end

  assign starts = alu_starts || engine_start_o != '0;
  assign head_waits_o = head_valid_o && !starts;

  always_comb begin
    blocks_access_o = 1'b0;
    if (access_i.valid) begin
      blocks_access_o = command_blocks_access ||
          (head_valid_o && blocks(head_o.footprint, access_i.write, access_i.line)) ||
          blocks(alu_footprint, access_i.write, access_i.line);
    end
  end
endmodule
