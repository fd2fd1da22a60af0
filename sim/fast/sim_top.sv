// The SoC without its core. Ports that sim/verilator/sim_top.sv has too mean the same here.

module sim_top
  import obi_pkg::*;
(
    input logic        tick_i,  // each change is a rising edge of the clock
    input logic        rst_ni,
    input logic [31:0] random_i,

    // The core's end of the data bus. No output depends on these inputs within a cycle.
    input  logic        core_req_i,
    input  logic        core_we_i,
    input  logic [ 3:0] core_be_i,
    input  logic [31:0] core_addr_i,
    input  logic [31:0] core_wdata_i,
    output logic        core_ready_o,  // a request would be granted
    output logic        core_rvalid_o,
    output logic [31:0] core_rdata_o,

    output logic        device_granted_o,
    output logic        device_is_host_o,
    output logic        device_we_o,
    output logic [31:0] device_addr_o,
    output logic [31:0] device_wdata_o,

    output logic        csram_busy_o,
    output logic [14:0] csram_activity_o,
    output logic [ 2:0] csram_fault_o,

    output logic        engine_writes_o,  // it asks to, in RAM
    output logic [31:0] engine_addr_o,

    output logic quiet_o  // nothing is on its way, so nothing happens until the next request
);
  obi_req_t core_request, device;
  logic unused_sleeping;

  // The clock falls again by itself, so that a cycle takes one evaluation of the model.
  logic clk_i, tick_q;

  initial tick_q = 1'b0;
  assign clk_i = tick_i != tick_q;
  always @(posedge clk_i) tick_q <= tick_i;  // an always_ff would have to be its only writer

  assign core_request = '{core_req_i, core_we_i, core_be_i, core_addr_i, core_wdata_i};
  assign core_ready_o = u_soc.u_bus.ready;
  assign {core_rvalid_o, core_rdata_o} = {u_soc.data_rsp.rvalid, u_soc.data_rsp.rdata};

  soc_top u_soc (
      .boot_addr_i   ('0),
      .host_access_o (device_is_host_o),
      .device_o      (device),
      .host_random_i (random_i),
      .host_halts_i  (1'b0),
      .sleeping_o    (unused_sleeping),
      .*
  );

  assign device_granted_o = u_soc.csram_rsp.gnt || device_is_host_o;
  assign device_we_o = device.we;
  assign device_addr_o = device.addr;
  assign device_wdata_o = device.wdata;

  assign engine_writes_o = u_soc.engine_req.req && u_soc.engine_req.we;
  assign engine_addr_o = u_soc.engine_req.addr;

  // The C-SRAM's answer to a posted store goes no further than the stage, so it may wait.
  assign quiet_o = u_soc.u_bus.u_demux.outstanding_q == '0 && !device.req && !csram_busy_o &&
      csram_fault_o == '0 && csram_activity_o == '0;

  logic unused;
  assign unused = ^device.be;
endmodule
