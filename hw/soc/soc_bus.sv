// The data interconnect. RAM hangs on the core's port; the C-SRAM and the peripherals, together
// the devices, are behind a stage. The core's grant depends on no address.

module soc_bus
  import obi_pkg::*;
  import soc_config_pkg::*;
#(
    parameter bit HasCsram = 1'b1  // without it there is no stage either
) (
    input logic clk_i,
    input logic rst_ni,

    input  obi_req_t req_i,
    output obi_rsp_t rsp_o,

    // RAM takes every request.
    output obi_req_t        ram_o,
    input  logic            ram_rvalid_i,
    input  logic     [31:0] ram_rdata_i,

    // The C-SRAM's engine that uses the RAM, if it has one. It shares ram_rdata_i.
    input  obi_req_t engine_i,
    output logic     engine_gnt_o,
    output logic     engine_rvalid_o,

    // The devices share device_o. Each answers in the cycle after its grant, so never both at once.
    output obi_req_t device_o,
    output logic     csram_req_o,
    input  obi_rsp_t csram_rsp_i,
    output logic     peripherals_req_o,
    input  obi_rsp_t peripherals_rsp_i
);
  localparam bit Ram = 1'b0, Devices = 1'b1;

  function automatic logic is_for_csram(logic [31:0] addr);
    return HasCsram && (in_range(addr, CsramBase, csram_pkg::SizeBytes) ||
                        in_range(addr, WindowBase, WindowBytes));
  endfunction

  logic ready;
  logic [1:0] req, rvalid;
  logic [31:0] rdata[2];
  obi_rsp_t device_rsp;

  obi_demux #(
      .Subordinates(2)
  ) u_demux (
      .clk_i,
      .rst_ni,
      .req_i,
      .select_i    (in_range(req_i.addr, RamBase, RamBytes) ? Ram : Devices),
      .rsp_o,
      .sub_req_o   (req),
      // A stage that takes nothing holds RAM's requests back too.
      .sub_gnt_i   ({2{ready}}),
      .sub_rvalid_i(rvalid),
      .sub_rdata_i (rdata)
  );

  obi_req_t for_ram;

  assign for_ram = '{req[Ram] && ready, req_i.we, req_i.be, req_i.addr, req_i.wdata};
  assign rdata[Ram] = ram_rdata_i;

  if (HasCsram && csram_needs_pkg::RamBytes != 0) begin : g_arbiter
    soc_ram_arbiter u_arbiter (
        .core_has_bus_i(req_i.req && ready),
        .core_i        (for_ram),
        .core_rvalid_o (rvalid[Ram]),
        .*
    );
  end else begin : g_no_arbiter
    assign {ram_o, rvalid[Ram]} = {for_ram, ram_rvalid_i};
    assign {engine_gnt_o, engine_rvalid_o} = '0;

    logic unused;
    assign unused = ^engine_i;
  end

  if (HasCsram) begin : g_stage
    logic unused;

    csram_stage u_stage (
        .clk_i,
        .rst_ni,
        .req_i    (req[Devices]),
        .gnt_o    (ready),
        .we_i     (req_i.we),
        .be_i     (req_i.be),
        .addr_i   (req_i.addr),
        .wdata_i  (req_i.wdata),
        .barrier_i(!is_for_csram(req_i.addr)),
        .rvalid_o (rvalid[Devices]),
        .rdata_o  (rdata[Devices]),
        .req_o    (device_o.req),
        .gnt_i    (device_rsp.gnt),
        .we_o     (device_o.we),
        .be_o     (device_o.be),
        .addr_o   (device_o.addr),
        .wdata_o  (device_o.wdata),
        .rvalid_i (device_rsp.rvalid),
        .rdata_i  (device_rsp.rdata),
        .busy_o   (unused)
    );
  end else begin : g_no_stage
    // With no C-SRAM to wait for, the peripherals take every request.
    assign ready = 1'b1;
    assign device_o = '{req[Devices], req_i.we, req_i.be, req_i.addr, req_i.wdata};
    assign {rvalid[Devices], rdata[Devices]} = {device_rsp.rvalid, device_rsp.rdata};
  end

  logic csram_answers;

  assign csram_req_o = device_o.req && is_for_csram(device_o.addr);
  assign peripherals_req_o = device_o.req && !is_for_csram(device_o.addr);
  assign csram_answers = HasCsram && csram_rsp_i.rvalid;
  assign device_rsp = '{
          gnt: (HasCsram && csram_rsp_i.gnt) || peripherals_rsp_i.gnt,
          rvalid: csram_answers || peripherals_rsp_i.rvalid,
          rdata: csram_answers ? csram_rsp_i.rdata : peripherals_rsp_i.rdata
      };
endmodule
