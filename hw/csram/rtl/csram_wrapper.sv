// The digital wrapper: all of the C-SRAM but its banks.
//
// A bank goes to the first that wants it of: the write stage, a load or store, the engines in
// order, and the issue stage.

module csram_wrapper
  import csram_pkg::*;
  import csram_own_pkg::*;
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

`ifdef CSRAM_RAM_PORT
    output logic        ram_req_o,
    input  logic        ram_gnt_i,
    output logic        ram_we_o,
    output logic [ 3:0] ram_be_o,
    output logic [31:0] ram_addr_o,
    output logic [31:0] ram_wdata_o,
    input  logic        ram_rvalid_i,
    input  logic [31:0] ram_rdata_i,
`endif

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
  word_index_t port_word[Ports];
  logic [63:0] bank_word[Banks];

  // ---------------------------------------------------------------- Port and decoder

  logic decode_ready, whole_store, access_blocked;
  logic accepted, decoded_valid, decoded_done;
  logic issued, stall_bank, stall_hazard, stall_latency, stall_queue;
  instruction_t offered, decoded;
  traits_t traits;
  fault_e front_fault;
  access_t access;
  logic [7:0] engine_pending;  // has a command, in hand or at the queue's head
  logic [7:0][31:0] engine_status;

  csram_port u_port (
      .status_stale_i  (decoded_valid || fault_o != FaultNone ? '1 : engine_pending),
      .status_i        (engine_status),
      .decode_ready_i  (decode_ready),
      .busy_i          (busy_o),
      .accept_o        (accepted),
      .whole_store_o   (whole_store),
      .instruction_o   (offered),
      .access_o        (access),
      .access_blocked_i(access_blocked),
      .access_word_o   (port_word[BusPort]),
      .access_data_o   (port_data[BusPort]),
      .access_mask_o   (port_mask[BusPort]),
      .bank_word_i     (bank_word),
      .*
  );

  csram_decode u_decode (
      .clk_i,
      .rst_ni,
      .accept_i     (accepted),
      .whole_store_i(whole_store),
      .instruction_i(offered),
      .ready_o      (decode_ready),
      .valid_o      (decoded_valid),
      .fault_o      (fault_o),
      .front_fault_i(front_fault),
      .instruction_o(decoded),
      .traits_o     (traits),
      .done_i       (decoded_done)
  );

  // The port held this instruction back until the C-SRAM was idle.
  logic clear;
  assign clear = decoded_valid && clears_state(decoded.opcode);

  // ---------------------------------------------------------------- Front end

  logic uop_valid, front_blocks_access, head_valid;
  logic [7:0] engine_start, engine_busy, engine_conflict, engine_blocks_access;
  uop_t uop;
  in_flight_t in_flight;
  csram_command_pkg::command_t head;
  own_values_t own_values;

  if (csram_config_pkg::HasQueue) begin : g_queue
    logic head_waits;

    csram_queue u_queue (
        .clk_i,
        .rst_ni,
        .valid_i          (decoded_valid),
        .instruction_i    (decoded),
        .traits_i         (traits),
        .done_o           (decoded_done),
        .fault_o          (front_fault),
        .uop_valid_o      (uop_valid),
        .uop_o            (uop),
        .uop_issued_i     (issued),
        .in_flight_i      (in_flight),
        .own_values_o     (own_values),
        .head_valid_o     (head_valid),
        .head_o           (head),
        .engine_start_o   (engine_start),
        .engine_busy_i    (engine_busy),
        .engine_pending_o (engine_pending),
        .engine_conflict_i(engine_conflict != '0),
        .access_i         (access),
        .blocks_access_o  (front_blocks_access),
        .head_waits_o     (head_waits)
    );
    assign stall_queue = head_waits && !uop_valid;
  end else begin : g_direct
    csram_direct u_direct (
        .valid_i        (decoded_valid),
        .instruction_i  (decoded),
        .traits_i       (traits),
        .done_o         (decoded_done),
        .uop_valid_o    (uop_valid),
        .uop_o          (uop),
        .uop_issued_i   (issued),
        .access_i       (access),
        .blocks_access_o(front_blocks_access)
    );
    assign front_fault = FaultNone;
    assign {head_valid, head, engine_start, engine_pending, own_values, stall_queue} = '0;
  end

  // ---------------------------------------------------------------- Pipeline

  access_t read1, read2, write;
  bank_set_t banks_taken;

  if (csram_config_pkg::HasAlu) begin : g_pipeline
    logic unit_occupied;
    fetch_t fetch1, fetch2;

    csram_issue u_issue (
        .clk_i,
        .rst_ni,
        .valid_i        (uop_valid),
        .uop_i          (uop),
        .issued_o       (issued),
        .in_flight_i    (in_flight),
        .unit_occupied_i(unit_occupied),
        .banks_taken_i  (banks_taken),
        .banks_written_i(bank_we_o),
        .read1_o        (read1),
        .read2_o        (read2),
        .fetch1_o       (fetch1),
        .fetch2_o       (fetch2),
        .stall_latency_o(stall_latency),
        .stall_hazard_o (stall_hazard),
        .stall_bank_o   (stall_bank)
    );

    csram_datapath u_datapath (
        .clk_i,
        .rst_ni,
        .clear_i        (clear),
        .own_values_i   (own_values),
        .issued_i       (issued),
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
    assign {issued, stall_latency, stall_hazard, stall_bank} = '0;

    logic unused;
    assign unused = ^{uop, uop_valid, banks_taken};
  end

  // ---------------------------------------------------------------- Banks and engines

  access_t bus;

  always_comb begin
    access_blocked = 1'b0;
    if (access.valid) begin
      access_blocked = front_blocks_access || engine_blocks_access != '0 ||
          any_lands_in(in_flight, '{1'b1, access.line, access.line}) ||
          (write.valid && bank_of(write.line) == bank_of(access.line));
    end
  end

  assign bus = '{access.valid && !access_blocked, access.write, access.line};
  assign granted[WritePort] = write;
  assign granted[BusPort] = bus;
  assign port_word[WritePort] = '0;

  // A bank that an engine wants is taken, by that engine or by one before it. So no grant has to
  // wait for another engine's.
  bank_set_t wanted_before[Engines+1]  /* verilator split_var */;
  bank_set_t taken_first;

  assign taken_first = bank_used_by(write) | bank_used_by(bus);
  assign wanted_before[0] = '0;
  assign banks_taken = taken_first | wanted_before[Engines];

  // One engine at most uses the RAM. The others' requests are zero.
  csram_queue_pkg::ram_request_t ram_requests[8], ram_request;

  always_comb begin
    ram_request = '0;
    for (int e = 0; e < 8; e++) ram_request |= ram_requests[e];
  end

`ifdef CSRAM_RAM_PORT
  assign {ram_req_o, ram_we_o, ram_be_o, ram_addr_o, ram_wdata_o} = ram_request;
`else
  logic ram_gnt_i, ram_rvalid_i;
  logic [31:0] ram_rdata_i;

  assign {ram_gnt_i, ram_rvalid_i, ram_rdata_i} = '0;
  if (csram_needs_pkg::RamBytes != 0) begin : g_no_ram_port
    $fatal(1, "an engine uses the RAM: define CSRAM_RAM_PORT, or compile all files as one unit");
  end
`endif

  for (genvar e = 0; e < Engines; e++) begin : g_engine
    bank_set_t wanted;

    assign wanted_before[e+1] = wanted_before[e] | wanted;

    csram_engine_slot #(
        .Index(e)
    ) u_slot (
        .clk_i,
        .rst_ni,
        .clear_i              (clear),
        .own_values_i         (own_values),
        .status_o             (engine_status[e]),
        .head_valid_i         (head_valid),
        .head_i               (head),
        .start_i              (engine_start[e]),
        .busy_o               (engine_busy[e]),
        .conflicts_with_head_o(engine_conflict[e]),
        .bus_access_i         (access),
        .blocks_access_o      (engine_blocks_access[e]),
        .bank_wanted_o        (wanted),
        .banks_taken_i        (taken_first | wanted_before[e]),
        .granted_o            (granted[FirstEnginePort+e]),
        .word_o               (port_word[FirstEnginePort+e]),
        .write_data_o         (port_data[FirstEnginePort+e]),
        .write_mask_o         (port_mask[FirstEnginePort+e]),
        .bank_word_i          (bank_word),
        .ram_request_o        (ram_requests[e]),
        .ram_granted_i        (ram_gnt_i),
        .ram_rvalid_i,
        .ram_rdata_i
    );
  end

  for (genvar e = Engines; e < 8; e++) begin : g_no_engine
    assign {engine_busy[e], engine_conflict[e], engine_blocks_access[e]} = '0;
    assign {engine_status[e], ram_requests[e]} = '0;
  end

  csram_crossbar #(
      .Ports(Ports)
  ) u_crossbar (
      .access_i(granted),
      .data_i  (port_data),
      .mask_i  (port_mask),
      .taken_i (banks_taken),
      .read1_i (read1),
      .read2_i (read2),
      .*
  );

  csram_word_reads #(
      .Ports(Ports)
  ) u_word_reads (
      .clk_i,
      .access_i   (granted),
      .word_i     (port_word),
      .bank_rdata_i,
      .bank_word_o(bank_word)
  );

  assign busy_o = (decoded_valid && traits.kind != KindControl) || fault_o != FaultNone ||
      head_valid || uop_valid || engine_busy != '0 || csram_command_pkg::any_deeper(in_flight, '0) ||
      in_flight.read.valid || in_flight.execute.valid || in_flight.accumulate.valid ||
      in_flight.write.valid;
  assign activity_o = '{
          engine_busy: engine_busy,
          bus_stall: req_i && !gnt_o,
          stall_queue: stall_queue,
          stall_latency: stall_latency,
          stall_hazard: stall_hazard,
          stall_bank: stall_bank,
          alu_busy: issued,
          accepted: accepted
      };

  logic unused;
  assign unused = ^{
    head, engine_start, engine_conflict, clear, own_values, ram_request, ram_gnt_i, ram_rvalid_i, ram_rdata_i
  };
endmodule
