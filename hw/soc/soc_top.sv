// The SoC: CV32E40P, RAM, the C-SRAM and the peripherals, joined by OBI.

// A simulator may name a clock of its own: clk_i, less the edges that an idle C-SRAM does not need.
`ifndef CSRAM_CLOCK
`define CSRAM_CLOCK clk_i
`endif

module soc_top
  import obi_pkg::*;
  import soc_config_pkg::*;
#(
    parameter bit HasCsram = 1'b1  // 0 cuts the C-SRAM off, to time the SoC without it
) (
    input logic        clk_i,
    input logic        rst_ni,
    input logic [31:0] boot_addr_i,

    // The host serves the request in device_o while host_access_o is high.
    output logic            host_access_o,
    output obi_req_t        device_o,
    input  logic     [31:0] host_random_i,
    input  logic            host_halts_i,   // the run is ending: the bus takes no further request

    output logic        sleeping_o,
    output logic        csram_busy_o,
    output logic [ 2:0] csram_fault_o,
    output logic [14:0] csram_activity_o
);
  obi_req_t fetch_req, data_req, bus_req, ram_req, engine_req;
  obi_rsp_t fetch_rsp, data_rsp, csram_rsp, peripherals_rsp;
  logic ram_rvalid, engine_gnt, engine_rvalid, csram_req, peripherals_req;
  logic [31:0] ram_rdata;

  cpu #(
      .CoreV(CoreV)
  ) u_cpu (
      .clk_i,
      .rst_ni,
      .boot_addr_i,
      .fetch_req_o(fetch_req),
      .fetch_rsp_i(fetch_rsp),
      .data_req_o (data_req),
      .data_rsp_i (data_rsp),
      .sleeping_o
  );

  always_comb begin
    bus_req = data_req;
    bus_req.req = data_req.req && !host_halts_i;
  end

  soc_bus #(
      .HasCsram(HasCsram)
  ) u_bus (
      .clk_i,
      .rst_ni,
      .req_i            (bus_req),
      .rsp_o            (data_rsp),
      .ram_o            (ram_req),
      .ram_rvalid_i     (ram_rvalid),
      .ram_rdata_i      (ram_rdata),
      .engine_i         (engine_req),
      .engine_gnt_o     (engine_gnt),
      .engine_rvalid_o  (engine_rvalid),
      .device_o,
      .csram_req_o      (csram_req),
      .csram_rsp_i      (csram_rsp),
      .peripherals_req_o(peripherals_req),
      .peripherals_rsp_i(peripherals_rsp)
  );

  assign fetch_rsp.gnt = 1'b1;

  soc_ram u_ram (
      .clk_i,
      .rst_ni,
      .fetch_req_i   (fetch_req.req),
      .fetch_addr_i  (fetch_req.addr),
      .fetch_rvalid_o(fetch_rsp.rvalid),
      .fetch_rdata_o (fetch_rsp.rdata),
      .req_i         (ram_req.req),
      .we_i          (ram_req.we),
      .be_i          (ram_req.be),
      .addr_i        (ram_req.addr),
      .wdata_i       (ram_req.wdata),
      .rvalid_o      (ram_rvalid),
      .rdata_o       (ram_rdata)
  );

  csram u_csram (
      .clk_i     (`CSRAM_CLOCK),
      .rst_ni,
      .req_i     (csram_req),
      .gnt_o     (csram_rsp.gnt),
      .we_i      (device_o.we),
      .be_i      (device_o.be),
      .addr_i    (device_o.addr),
      .wdata_i   (device_o.wdata),
      .rvalid_o  (csram_rsp.rvalid),
      .rdata_o   (csram_rsp.rdata),
`ifdef CSRAM_RAM_PORT
      .ram_req_o   (engine_req.req),
      .ram_gnt_i   (engine_gnt),
      .ram_we_o    (engine_req.we),
      .ram_be_o    (engine_req.be),
      .ram_addr_o  (engine_req.addr),
      .ram_wdata_o (engine_req.wdata),
      .ram_rvalid_i(engine_rvalid),
      .ram_rdata_i (ram_rdata),
`endif
      .busy_o    (csram_busy_o),
      .fault_o   (csram_fault_o),
      .activity_o(csram_activity_o)
  );

`ifndef CSRAM_RAM_PORT
  assign engine_req = '0;
`endif

  soc_peripherals u_peripherals (
      .clk_i,
      .rst_ni,
      .req_i       (peripherals_req),
      .gnt_o       (peripherals_rsp.gnt),
      .addr_i      (device_o.addr),
      .rvalid_o    (peripherals_rsp.rvalid),
      .rdata_o     (peripherals_rsp.rdata),
      .csram_busy_i(HasCsram && csram_busy_o),
      .host_access_o,
      .host_random_i
  );

  logic unused;
  assign unused = ^{fetch_req, engine_gnt, engine_rvalid};
endmodule
