// Stage 1 of the pipeline: finds where each source comes from, and reads the banks. Every stall is
// decided here; an operation that has issued never waits again.

module csram_issue
  import csram_pkg::*;
  import csram_command_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic valid_i,
    input  uop_t uop_i,
    output logic issued_o,

    input in_flight_t in_flight_i,
    input logic       unit_occupied_i,
    input bank_set_t  banks_taken_i,
    input bank_set_t  banks_written_i,

    output access_t read1_o,
    output access_t read2_o,
    output fetch_t  fetch1_o,
    output fetch_t  fetch2_o,

    output logic stall_latency_o,
    output logic stall_hazard_o,
    output logic stall_bank_o
);
  typedef struct packed {
    logic    waits;
    origin_e origin;
  } source_t;

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic produces(result_tag_t tag, logic is_register, line_t line);
    return tag.valid && (is_register ? tag.to_register : tag.to_line && tag.line == line);
  endfunction

  // The youngest producer wins. A sum is not known until the accumulate stage, and a line of which
  // one lane is written exists only in its bank.
  function automatic source_t locate(in_flight_t results, logic is_register, line_t line);
    /* verilator lint_on UNUSEDSIGNAL */
    for (int s = 1; s < ExtraStages + 1; s++)
      if (produces(results.deep[s], is_register, line)) return '{1'b1, FromExecute};
    if (produces(results.read, is_register, line))
      return '{results.read.accumulates || results.read.one_lane, FromExecute};
    if (produces(results.execute, is_register, line))
      return '{results.execute.one_lane, FromAccumulate};
    if (is_register) return '{1'b0, FromRegister};
    if (produces(results.accumulate, is_register, line))
      return '{results.accumulate.one_lane, FromWrite};
    return '{1'b0, FromBank};
  endfunction

  // Source 1 was read in an earlier cycle, while source 2 had to wait for its bank.
  logic  source1_read_q;
  // The line that a lane source left in the operand register, so that its other lanes are free.
  logic  kept_q;
  line_t kept_line_q;

  source_t source1, source2, third;
  logic reuses_kept, has_source1;

  always_comb begin
    source1 = '{1'b0, FromNowhere};
    source2 = '{1'b0, FromNowhere};
    third = '{1'b0, FromNowhere};
    reuses_kept = 1'b0;
    has_source1 = 1'b0;
    issued_o = 1'b0;
    read1_o = '0;
    read2_o = '0;
    fetch1_o = '{FromNowhere, '0};
    fetch2_o = '{FromNowhere, '0};
    stall_latency_o = 1'b0;
    stall_hazard_o = 1'b0;
    stall_bank_o = 1'b0;

    if (valid_i) begin
      if (uop_i.traits.has_source1 && !source1_read_q)
        source1 = locate(in_flight_i, uop_i.mode.source1, uop_i.source1);
      if (uop_i.traits.has_source2) source2 = locate(in_flight_i, uop_i.mode.source2, uop_i.source2);
      // Choosing a lane takes the time that forwarding would.
      if (uop_i.traits.lane_source && source2.origin == FromExecute) source2.waits = 1'b1;
      if (uop_i.traits.reads_register) third = locate(in_flight_i, 1'b1, '0);

      reuses_kept = kept_q && uop_i.traits.lane_source && source2.origin == FromBank &&
          kept_line_q == uop_i.source2 && !banks_written_i[bank_of(kept_line_q)];
      if (reuses_kept) source2.origin = FromNowhere;

      // Results keep their order, so no operation may pass one in a longer pipeline.
      if (unit_occupied_i || any_deeper(in_flight_i, uop_i.traits.extra_stages))
        stall_latency_o = 1'b1;
      else if (source1.waits || source2.waits || third.waits) stall_hazard_o = 1'b1;
      else begin
        read1_o.line = uop_i.source1;
        read1_o.valid = source1.origin == FromBank && !banks_taken_i[bank_of(uop_i.source1)];
        has_source1 = source1.origin != FromBank || read1_o.valid;

        read2_o.line = uop_i.source2;
        read2_o.valid = source2.origin == FromBank && has_source1 &&
            !banks_taken_i[bank_of(uop_i.source2)] &&
            !(read1_o.valid && bank_of(uop_i.source1) == bank_of(uop_i.source2));

        issued_o = has_source1 && (source2.origin != FromBank || read2_o.valid);
        stall_bank_o = !issued_o;
        if (issued_o || read1_o.valid) fetch1_o = '{source1.origin, bank_of(uop_i.source1)};
        if (issued_o) fetch2_o = '{source2.origin, bank_of(uop_i.source2)};
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      source1_read_q <= 1'b0;
      kept_q <= 1'b0;
    end else if (issued_o) begin
      source1_read_q <= 1'b0;
      kept_q <= uop_i.traits.lane_source && (read2_o.valid || reuses_kept);
    end else begin
      if (read1_o.valid) source1_read_q <= 1'b1;
      if (kept_q && banks_written_i[bank_of(kept_line_q)]) kept_q <= 1'b0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (read2_o.valid) kept_line_q <= uop_i.source2;
  end

  logic unused;
  assign unused = ^{uop_i, third.origin};
endmodule
