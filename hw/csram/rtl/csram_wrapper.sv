// The digital wrapper: all of the C-SRAM but its banks.
//
// A bank goes to the first that wants it of: the write stage, a load or store, the engines in
// order, and the issue stage.

module csram_wrapper
  import csram_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        req_i,
    output logic        gnt_o,
    input  logic        we_i,
    input  logic [ 3:0] be_i,
    input  logic [31:0] addr_i,
    input  logic [31:0] wdata_i,
    output logic        rvalid_o,
    output logic [31:0] rdata_o,

    output logic      busy_o,
    output fault_e    fault_o,
    output activity_t activity_o,

    output bank_set_t  bank_en_o,
    output bank_set_t  bank_we_o,
    output bank_row_t  bank_addr_o [Banks],
    output line_data_t bank_wdata_o[Banks],
    output line_mask_t bank_be_o   [Banks],
    input  line_data_t bank_rdata_i[Banks]
);
  localparam int unsigned Engines = csram_config_pkg::Engines;
  localparam int unsigned WritePort = 0, BusPort = 1, FirstEnginePort = 2;
  localparam int unsigned Ports = FirstEnginePort + Engines;

  access_t granted[Ports];
  line_data_t port_data[Ports];
  line_mask_t port_mask[Ports];

  // ---------------------------------------------------------------- Port and decoder

  logic decode_ready, whole_store, access_blocked;
  logic decoded_valid, decoded_done;
  instruction_t offered, decoded;
  traits_t traits;
  fault_e decode_fault;
  access_t access;

  csram_port u_port (
      .decode_ready_i  (decode_ready),
      .busy_i          (busy_o),
      .accept_o        (activity_o.accepted),
      .whole_store_o   (whole_store),
      .instruction_o   (offered),
      .access_o        (access),
      .access_blocked_i(access_blocked),
      .access_data_o   (port_data[BusPort]),
      .access_mask_o   (port_mask[BusPort]),
      .*
  );

  csram_decode u_decode (
      .clk_i,
      .rst_ni,
      .accept_i     (activity_o.accepted),
      .whole_store_i(whole_store),
      .instruction_i(offered),
      .ready_o      (decode_ready),
      .valid_o      (decoded_valid),
      .fault_o      (decode_fault),
      .instruction_o(decoded),
      .traits_o     (traits),
      .done_i       (decoded_done)
  );

  // ---------------------------------------------------------------- Front end

  logic uop_valid, front_blocks_access, front_busy;
  uop_t uop;
  in_flight_t in_flight;

  csram_direct u_direct (
      .valid_i        (decoded_valid),
      .instruction_i  (decoded),
      .traits_i       (traits),
      .done_o         (decoded_done),
      .uop_valid_o    (uop_valid),
      .uop_o          (uop),
      .uop_issued_i   (activity_o.alu_busy),
      .access_i       (access),
      .blocks_access_o(front_blocks_access)
  );
  assign fault_o = decode_fault;
  assign front_busy = uop_valid;
  assign activity_o.queue_conflict = 1'b0;
  assign activity_o.engine_busy = '0;

  // ---------------------------------------------------------------- Pipeline

  access_t read1, read2, write;
  bank_set_t banks_taken, banks_written;

  if (csram_config_pkg::HasAlu) begin : g_pipeline
    logic unit_occupied;
    fetch_t fetch1, fetch2;

    csram_issue u_issue (
        .clk_i,
        .rst_ni,
        .valid_i        (uop_valid),
        .uop_i          (uop),
        .issued_o       (activity_o.alu_busy),
        .in_flight_i    (in_flight),
        .unit_occupied_i(unit_occupied),
        .banks_taken_i  (banks_taken),
        .banks_written_i(banks_written),
        .read1_o        (read1),
        .read2_o        (read2),
        .fetch1_o       (fetch1),
        .fetch2_o       (fetch2),
        .stall_latency_o(activity_o.stall_latency),
        .stall_hazard_o (activity_o.stall_hazard),
        .stall_bank_o   (activity_o.stall_bank)
    );

    csram_datapath u_datapath (
        .clk_i,
        .rst_ni,
        .issued_i       (activity_o.alu_busy),
        .uop_i          (uop),
        .fetch1_i       (fetch1),
        .fetch2_i       (fetch2),
        .in_flight_o    (in_flight),
        .unit_occupied_o(unit_occupied),
        .bank_rdata_i,
        .write_o        (write),
        .write_data_o   (port_data[WritePort]),
        .write_mask_o   (port_mask[WritePort])
    );
  end else begin : g_no_pipeline
    assign {in_flight, read1, read2} = '0;
    assign {write, port_data[WritePort], port_mask[WritePort]} = '0;
    assign {activity_o.alu_busy, activity_o.stall_latency} = '0;
    assign {activity_o.stall_hazard, activity_o.stall_bank} = '0;

    logic unused;
    assign unused = ^{uop, uop_valid, banks_taken, banks_written};
  end

  // ---------------------------------------------------------------- Banks

  always_comb begin
    access_blocked = 1'b0;
    if (access.valid) begin
      access_blocked = front_blocks_access ||
          any_lands_in(in_flight, '{1'b1, access.line, access.line}) ||
          (write.valid && bank_of(write.line) == bank_of(access.line));
    end
  end

  assign granted[WritePort] = write;
  assign granted[BusPort] = '{access.valid && !access_blocked, access.write, access.line};

  always_comb begin
    banks_taken   = '0;
    banks_written = '0;
    for (int p = 0; p < Ports; p++) begin
      if (granted[p].valid) begin
        banks_taken[bank_of(granted[p].line)] = 1'b1;
        if (granted[p].write) banks_written[bank_of(granted[p].line)] = 1'b1;
      end
    end
  end

  csram_crossbar #(
      .Ports(Ports)
  ) u_crossbar (
      .access_i(granted),
      .data_i  (port_data),
      .mask_i  (port_mask),
      .read1_i (read1),
      .read2_i (read2),
      .*
  );

  assign busy_o = front_busy || fault_o != FaultNone || in_flight.read.valid ||
      in_flight.execute.valid || in_flight.accumulate.valid || in_flight.write.valid;
  assign activity_o.bus_stall = req_i && !gnt_o;
endmodule
