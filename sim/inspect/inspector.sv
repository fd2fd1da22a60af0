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
  logic [31:0] accepted_q = '0, decoded_number, alu_number `READABLE;
  logic [31:0] engine_number[8] `READABLE;

  always_ff @(posedge clk_i) accepted_q <= accepted_q + 32'(`WRAPPER.accepted && u_soc.rst_ni);
  assign decoded_number = accepted_q - 1;

  if (csram_config_pkg::HasQueue) begin : g_queue
    logic [31:0] head_number_q;

    always_ff @(posedge clk_i) begin
      if (`WRAPPER.g_queue.u_queue.queued) head_number_q <= decoded_number;
      if (`WRAPPER.g_queue.u_queue.alu_starts) alu_number <= head_number_q;
      for (int e = 0; e < 8; e++) if (`WRAPPER.engine_start[e]) engine_number[e] <= head_number_q;
    end
  end else begin : g_direct
    assign alu_number = decoded_number;
    assign engine_number = '{default: '0};
  end

  // ---------------------------------------------------------------- ALU

  logic [31:0] operands[3] `READABLE;  // byte offsets of the destination and the two sources
  logic [31:0] executes `READABLE, accumulates `READABLE;
  line_data_t input1 `READABLE, input2 `READABLE, result `READABLE;

  assign operands[0] = LineBytes * `WRAPPER.uop.dest +
      (`WRAPPER.uop.traits.lane_dest ? 2 * `WRAPPER.uop.dest_lane : 0);
  assign operands[1] = LineBytes * `WRAPPER.uop.source1;
  assign operands[2] = LineBytes * `WRAPPER.uop.source2 +
      (`WRAPPER.uop.traits.lane_source ? 2 * `WRAPPER.uop.source2_lane : 0);
  assign executes = 32'(`WRAPPER.in_flight.execute.valid);
  assign accumulates = 32'(`WRAPPER.in_flight.accumulate.valid);

  if (csram_config_pkg::HasAlu) begin : g_alu
    assign input1 = `WRAPPER.g_pipeline.u_datapath.a;
    assign input2 = `WRAPPER.g_pipeline.u_datapath.b;
    line_data_t lanes;

    assign lanes  = `WRAPPER.g_pipeline.u_datapath.result;
    assign result = `WRAPPER.in_flight.accumulate.lane_sum ? summed_in_each_lane(lanes) : lanes;
  end else begin : g_no_alu
    assign {input1, input2, result} = '0;
  end

  // ---------------------------------------------------------------- Banks and engines

  logic [63:0] banks_enabled `READABLE, banks_written `READABLE;
  logic [31:0] engine_access[3*8] `READABLE;  // for each engine: valid, write, byte offset

  assign banks_enabled = 64'(u_soc.u_csram.bank_en);
  assign banks_written = 64'(u_soc.u_csram.bank_we);

  for (genvar e = 0; e < 8; e++) begin : g_engine
    access_t access;

    if (e < Engines) begin : g_present
      assign access = `WRAPPER.g_engine[e].u_slot.granted_o;
    end else begin : g_absent
      assign access = '0;
    end
    assign engine_access[3*e]   = 32'(access.valid);
    assign engine_access[3*e+1] = 32'(access.write);
    assign engine_access[3*e+2] = LineBytes * access.line;
  end

  `undef WRAPPER
  `undef READABLE
endmodule

bind sim_top inspector u_inspector (.clk_i);
