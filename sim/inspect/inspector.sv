// Gathers the C-SRAM's inner signals that a profile or a trace needs, where inspector.h can read them.

module inspector
  import csram_pkg::*;
(
    input logic clk_i
);
  localparam int unsigned Engines = csram_config_pkg::Engines;

  `define WRAPPER u_soc.u_csram.u_wrapper
  `define READABLE /*verilator public_flat_rd*/

  // ---------------------------------------------------------------- Commands

  // A command's number counts the instructions accepted before it. It follows the command.
  logic [31:0] accepted_q, decoded_number, alu_number `READABLE;
  logic [31:0] engine_number[8] `READABLE;

  always_ff @(posedge clk_i or negedge u_soc.rst_ni) begin
    if (!u_soc.rst_ni) accepted_q <= '0;
    else accepted_q <= accepted_q + 32'(`WRAPPER.accepted);
  end
  assign decoded_number = accepted_q - 1;

  // Of the operation that is to issue: how many loops it is in, then each one's count and turns left.
  logic [31:0] loops[7] `READABLE;
  logic [31:0] reduces `READABLE, fetches_dest `READABLE;
  logic [15:0] engine_jobs[8];  // 0 unless the command is repeated

  if (csram_config_pkg::HasQueue) begin : g_queue
    `define QUEUE `WRAPPER.g_queue.u_queue
    logic [31:0] head_number_q;
    logic [1:0] head_levels_q, alu_levels_q;

    always_ff @(posedge clk_i) begin
      if (`QUEUE.queued) head_number_q <= decoded_number;
      if (`QUEUE.queued) head_levels_q <= `QUEUE.parameters.repetition.levels;
      if (`QUEUE.alu_starts) {alu_number, alu_levels_q} <= {head_number_q, head_levels_q};
      for (int e = 0; e < 8; e++) begin
        if (`WRAPPER.engine_start[e]) begin
          engine_number[e] <= head_number_q;
          engine_jobs[e] <= head_levels_q != '0 ? `WRAPPER.head.loop[0].count : '0;
        end
      end
    end

    assign loops[0] = 32'(alu_levels_q);
    for (genvar k = 0; k < 3; k++) begin : g_loop
      assign loops[2*k+1] = 32'(`QUEUE.u_sequencer.command_q.loop[k].count);
      assign loops[2*k+2] = 32'(`QUEUE.u_sequencer.turns_q[k]);
    end
    assign reduces = 32'(`QUEUE.u_sequencer.command_q.reduction != csram_command_pkg::ReduceNone);
    assign fetches_dest = 32'(`QUEUE.u_sequencer.fetches_dest);
    `undef QUEUE
  end else begin : g_direct
    assign alu_number = decoded_number;
    assign engine_number = '{default: '0};
    assign engine_jobs = '{default: '0};
    assign loops = '{default: '0};
    assign {reduces, fetches_dest} = '0;
  end

  // ---------------------------------------------------------------- ALU

  logic [31:0] operands[3] `READABLE;  // byte offsets of the destination and the two sources
  logic [31:0] accumulates `READABLE, to_register `READABLE;
  line_data_t input1 `READABLE, input2 `READABLE, input3 `READABLE;
  line_data_t addend `READABLE, result `READABLE;  // an accumulation adds to the addend

  assign operands[0] = LineBytes * `WRAPPER.uop.dest +
      (`WRAPPER.uop.traits.lane_dest ? csram_needs_pkg::NarrowestLaneBytes * `WRAPPER.uop.dest_lane : 0);
  assign operands[1] = LineBytes * `WRAPPER.uop.source1;
  assign operands[2] = LineBytes * `WRAPPER.uop.source2 +
      (`WRAPPER.uop.traits.lane_source ? csram_needs_pkg::NarrowestLaneBytes * `WRAPPER.uop.source2_lane : 0);
  assign accumulates = 32'(`WRAPPER.in_flight.accumulate.valid);
  assign to_register = 32'(`WRAPPER.in_flight.accumulate.to_register);

  if (csram_config_pkg::HasAlu) begin : g_alu
    assign input1 = `WRAPPER.g_pipeline.u_datapath.a;
    assign input2 = `WRAPPER.g_pipeline.u_datapath.b;
    assign input3 = `WRAPPER.g_pipeline.u_datapath.third;
    assign addend = `WRAPPER.in_flight.accumulate.from_zero ? '0 : `WRAPPER.g_pipeline.u_datapath.register_q;
    line_data_t lanes;

    assign lanes  = `WRAPPER.g_pipeline.u_datapath.result;
    assign result = `WRAPPER.in_flight.accumulate.lane_sum ?
        csram_lanes_pkg::sum_of_lanes(lanes, `WRAPPER.in_flight.accumulate.width) : lanes;
  end else begin : g_no_alu
    assign {input1, input2, input3, addend, result} = '0;
  end

  // ---------------------------------------------------------------- Banks and engines

  logic [63:0] banks_enabled `READABLE, banks_written `READABLE;
  logic [31:0] engine_access[7*8] `READABLE;  // for each engine, an Access of inspector.h

  assign banks_enabled = 64'(u_soc.u_csram.bank_en);
  assign banks_written = 64'(u_soc.u_csram.bank_we);

  for (genvar e = 0; e < 8; e++) begin : g_engine
    access_t access;
    logic [15:0] jobs_left;
    logic [31:0] first_byte, last_byte;

    if (e < Engines) begin : g_present
      assign access = `WRAPPER.g_engine[e].u_slot.granted_o;
      assign jobs_left = `WRAPPER.g_engine[e].u_slot.jobs_q;

      always_comb begin
        first_byte = 8 * `WRAPPER.g_engine[e].u_slot.word_o;
        last_byte  = first_byte + 7;
        if (access.valid && access.write) begin
          for (int i = LineBytes - 1; i >= 0; i--)
          if (`WRAPPER.g_engine[e].u_slot.write_mask_o[i]) first_byte = i;
          for (int i = 0; i < LineBytes; i++)
          if (`WRAPPER.g_engine[e].u_slot.write_mask_o[i]) last_byte = i;
        end
      end
    end else begin : g_absent
      assign {access, jobs_left, first_byte, last_byte} = '0;
    end
    assign engine_access[7*e]   = 32'(access.valid);
    assign engine_access[7*e+1] = 32'(access.write);
    assign engine_access[7*e+2] = LineBytes * access.line;
    assign engine_access[7*e+3] = first_byte;
    assign engine_access[7*e+4] = last_byte;
    assign engine_access[7*e+5] = 32'(engine_jobs[e]);
    assign engine_access[7*e+6] = 32'(jobs_left);
  end

  `undef WRAPPER
  `undef READABLE
endmodule

bind sim_top inspector u_inspector (.clk_i);
