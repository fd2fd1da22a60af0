// Cover points for every stall, forwarding path and overlap, bound into the modules that decide them.

`define COVER(name, condition) name : cover property (@(posedge clk_i) rst_ni && (condition));

module issue_coverage
  import csram_pkg::*;
(
    input logic clk_i, rst_ni, valid_i, issued_o, stall_latency_o, stall_hazard_o, stall_bank_o,
    input logic source1_read_q, reuses_kept, kept_q,
    input line_t kept_line_q,
    input logic [2:0] waits,
    input origin_e third_origin,
    input uop_t uop_i,
    input in_flight_t in_flight_i,
    input bank_set_t banks_taken_i, banks_written_i,
    input access_t read1_o,
    input fetch_t fetch1_o, fetch2_o
);
  for (genvar s = 1; s <= 2; s++) begin : source
    origin_e origin;
    logic is_register;
    assign origin = s == 1 ? fetch1_o.origin : fetch2_o.origin;
    assign is_register = s == 1 ? uop_i.mode.source1 : uop_i.mode.source2;

    `COVER(line_from_bank, origin == FromBank)
    `COVER(line_from_execute, origin == FromExecute && !is_register)
    `COVER(line_from_accumulate, origin == FromAccumulate && !is_register)
    `COVER(line_from_write, origin == FromWrite)
    `COVER(register_from_itself, origin == FromRegister)
    `COVER(register_from_execute, origin == FromExecute && is_register)
    `COVER(register_from_accumulate, origin == FromAccumulate && is_register)
    `COVER(line_waits, stall_hazard_o && waits[s] && !is_register)
    `COVER(register_waits, stall_hazard_o && waits[s] && is_register)
  end

  logic reads_third;
  assign reads_third = issued_o && uop_i.traits.reads_register;

  `COVER(third_from_register, reads_third && third_origin == FromRegister)
  `COVER(third_from_execute, reads_third && third_origin == FromExecute)
  `COVER(third_from_accumulate, reads_third && third_origin == FromAccumulate)
  `COVER(third_waits, stall_hazard_o && waits[0])

  `COVER(waits_for_sum, stall_hazard_o && in_flight_i.read.valid && in_flight_i.read.accumulates)
  `COVER(waits_for_lane_write, stall_hazard_o && !in_flight_i.read.valid)
  `COVER(waits_for_slow_unit, stall_latency_o)
  `COVER(waits_for_longer_pipeline, stall_latency_o && in_flight_i.deep[1].valid)
  `COVER(waits_for_pipelined_result, stall_hazard_o && in_flight_i.deep[1].valid && !in_flight_i.read.valid)
  `COVER(joins_a_pipeline, issued_o && in_flight_i.deep[1].valid)
  `COVER(waits_for_bank_of_source1, stall_bank_o && read1_o.valid && banks_taken_i == '0)
  `COVER(waits_for_bank_being_written, stall_bank_o && !read1_o.valid && banks_taken_i == banks_written_i)
  `COVER(waits_for_bank_being_read, stall_bank_o && !read1_o.valid && banks_written_i == '0)
  `COVER(source1_read_early, issued_o && source1_read_q)
  `COVER(lane_line_reused, issued_o && reuses_kept)
  `COVER(lane_line_dropped, kept_q && banks_written_i[bank_of(kept_line_q)])
endmodule

module wrapper_coverage
  import csram_pkg::*;
(
    input logic clk_i, rst_ni, req_i, gnt_o, busy_o, decode_ready, issued, front_blocks_access,
    input logic [7:0] engine_busy, engine_blocks_access,
    input access_t access, write,
    input in_flight_t in_flight,
    input fault_e fault_o,
    input activity_t activity_o
);
  for (genvar w = 0; w < 2; w++) begin : load_or_store
    logic offered, in_pipeline, bank_written;
    assign offered = access.valid && access.write == w;
    assign in_pipeline = any_lands_in(in_flight, '{1'b1, access.line, access.line});
    assign bank_written = write.valid && bank_of(write.line) == bank_of(access.line);

    `COVER(passes_while_busy, offered && gnt_o && busy_o)
    `COVER(waits_for_command, offered && front_blocks_access)
    `COVER(waits_for_result, offered && in_pipeline)
    `COVER(waits_for_engine, offered && engine_blocks_access != '0)
    `COVER(waits_for_bank, offered && !in_pipeline && bank_written)
  end

  for (genvar f = 1; f < 8; f++) begin : fault
    `COVER(raised, fault_o == fault_e'(f))
  end

  `COVER(stall_bank, activity_o.stall_bank)
  `COVER(stall_hazard, activity_o.stall_hazard)
  `COVER(stall_latency, activity_o.stall_latency)
  `COVER(stall_queue, activity_o.stall_queue)
  `COVER(bus_stall, activity_o.bus_stall)

  `COVER(instruction_waits_for_decoder, req_i && !access.valid && !decode_ready)
  `COVER(sync_waits, req_i && !access.valid && decode_ready && !gnt_o)
  `COVER(alu_beside_engine, issued && engine_busy != '0)
  `COVER(engine_beside_engine, !$onehot0(engine_busy))
endmodule

module queue_coverage
  import csram_pkg::*;
  import csram_command_pkg::*;
(
    input logic clk_i, rst_ni, is_command, measured, queued, head_waits_o, alu_starts, alu_conflict,
    input logic engine_conflict_i, uop_valid_o, parameter_waits, alu_pending,
    input command_t head_o
);
  `COVER(waits_for_range_check, is_command && !measured)
  `COVER(waits_for_room, is_command && measured && !queued && head_waits_o)
  `COVER(alu_follows_at_once, alu_starts && uop_valid_o)
  `COVER(alu_waits_for_sequencer, head_waits_o && head_o.traits.kind == KindAlu && !engine_conflict_i)
  `COVER(alu_waits_for_engine_lines, head_waits_o && head_o.traits.kind == KindAlu && engine_conflict_i)
  `COVER(engine_waits_for_alu_lines, alu_conflict)
  `COVER(engine_waits_for_engine_lines, head_waits_o && head_o.traits.kind == KindEngine && engine_conflict_i)
  `COVER(engine_waits_for_itself, head_waits_o && head_o.traits.kind == KindEngine && !engine_conflict_i && !alu_conflict)
  `COVER(parameter_waits_for_alu, parameter_waits && alu_pending)
  `COVER(parameter_waits_for_engine, parameter_waits && !alu_pending)
  `COVER(walks_backwards, alu_starts && head_o.loop[0].stride[Dest][16])
  `COVER(three_loops, alu_starts && head_o.loop[0].count > 1 && head_o.loop[1].count > 1 && head_o.loop[2].count > 1)
  `COVER(reduces_from_zero, alu_starts && head_o.reduction == ReduceFromZero)
  `COVER(reduces_from_dest, alu_starts && head_o.reduction == ReduceFromDest)
  `COVER(reduces_from_register, alu_starts && head_o.reduction == ReduceFromRegister)
endmodule

module slot_coverage
  import csram_pkg::*;
  import csram_queue_pkg::*;
(
    input logic clk_i, rst_ni, done,
    input logic [15:0] jobs_q,
    input request_t request,
    input access_t granted_o
);
  `COVER(engine_read_waits_for_bank, request.valid && !request.write && !granted_o.valid)
  `COVER(engine_write_waits_for_bank, request.valid && request.write && !granted_o.valid)
  `COVER(engine_job_repeats, done && jobs_q != 16'd1)
endmodule

module port_coverage (
    input logic clk_i, rst_ni, req_i, gnt_o, busy_i,
    input logic [7:0] status_wanted
);
  `COVER(status_waits, req_i && status_wanted != '0 && !gnt_o)
  `COVER(status_passes_while_busy, status_wanted != '0 && gnt_o && busy_i)
endmodule

bind csram_port port_coverage u_coverage (.*);
bind csram_issue issue_coverage u_coverage (
    .waits({source2.waits, source1.waits, third.waits}),
    .third_origin(third.origin),
    .*
);
bind csram_wrapper wrapper_coverage u_coverage (.*);
bind csram_queue queue_coverage u_coverage (.*);
bind csram_engine_slot slot_coverage u_coverage (.*);
