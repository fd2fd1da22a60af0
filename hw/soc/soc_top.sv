// The SoC: CV32E40P, RAM, the C-SRAM and the peripherals, joined by OBI.

module soc_top
  import obi_pkg::*;
  import soc_config_pkg::*;
(
    input logic        clk_i,
    input logic        csram_clk_i,  // clk_i, less any edges while csram_active_o has long been low
    input logic        rst_ni,
    input logic [31:0] boot_addr_i,

    // The host serves the data request in data_o while host_access_o is high.
    output logic            host_access_o,
    output obi_req_t        data_o,
    input  logic     [31:0] host_random_i,

    output logic        sleeping_o,
    output logic        csram_active_o,
    output logic        csram_busy_o,
    output logic [ 2:0] csram_fault_o,
    output logic [14:0] csram_activity_o
);
  localparam int unsigned RamBits = $clog2(RamBytes);
  localparam int unsigned Ram = 0, Csram = 1, Peripherals = 2, Subordinates = 3;

  function automatic logic in_range(logic [31:0] addr, logic [31:0] base, int unsigned bytes);
    return (addr & ~(bytes - 1)) == base;
  endfunction

  obi_req_t fetch_req;
  obi_rsp_t fetch_rsp, data_rsp;

  cpu #(
      .CoreV(CoreV)
  ) u_cpu (
      .clk_i,
      .rst_ni,
      .boot_addr_i,
      .fetch_req_o(fetch_req),
      .fetch_rsp_i(fetch_rsp),
      .data_req_o (data_o),
      .data_rsp_i (data_rsp),
      .sleeping_o
  );

  // Code runs from RAM alone. The core prefetches past its last instruction, so a fetch from
  // elsewhere cannot be a fault yet: it reads as zero, which traps if it is ever executed.
  logic fetched_from_ram_q, fetch_rvalid;
  logic [31:0] fetch_rdata;

  always_ff @(posedge clk_i) fetched_from_ram_q <= in_range(fetch_req.addr, RamBase, RamBytes);
  assign fetch_rsp = '{gnt: 1'b1, rvalid: fetch_rvalid, rdata: fetched_from_ram_q ? fetch_rdata : '0};

  logic [1:0] select;
  logic [Subordinates-1:0] req, gnt, rvalid;
  logic [31:0] rdata[Subordinates];

  always_comb begin
    select = 2'(Peripherals);
    if (in_range(data_o.addr, RamBase, RamBytes)) select = 2'(Ram);
    else if (in_range(data_o.addr, CsramBase, csram_pkg::SizeBytes)) select = 2'(Csram);
    else if (in_range(data_o.addr, WindowBase, WindowBytes)) select = 2'(Csram);
  end

  obi_demux #(
      .Subordinates(Subordinates)
  ) u_bus (
      .clk_i,
      .rst_ni,
      .req_i       (data_o),
      .select_i    (select),
      .rsp_o       (data_rsp),
      .sub_req_o   (req),
      .sub_gnt_i   (gnt),
      .sub_rvalid_i(rvalid),
      .sub_rdata_i (rdata)
  );

  assign gnt[Ram] = 1'b1;

  soc_ram #(
      .SizeBytes(RamBytes)
  ) u_ram (
      .clk_i,
      .rst_ni,
      .fetch_req_i   (fetch_req.req),
      .fetch_addr_i  (fetch_req.addr[RamBits-1:2]),
      .fetch_rvalid_o(fetch_rvalid),
      .fetch_rdata_o (fetch_rdata),
      .req_i         (req[Ram]),
      .we_i          (data_o.we),
      .be_i          (data_o.be),
      .addr_i        (data_o.addr[RamBits-1:2]),
      .wdata_i       (data_o.wdata),
      .rvalid_o      (rvalid[Ram]),
      .rdata_o       (rdata[Ram])
  );

  assign csram_active_o = req[Csram] || csram_busy_o;

  csram u_csram (
      .clk_i     (csram_clk_i),
      .rst_ni,
      .req_i     (req[Csram]),
      .gnt_o     (gnt[Csram]),
      .we_i      (data_o.we),
      .be_i      (data_o.be),
      .addr_i    (data_o.addr),
      .wdata_i   (data_o.wdata),
      .rvalid_o  (rvalid[Csram]),
      .rdata_o   (rdata[Csram]),
      .busy_o    (csram_busy_o),
      .fault_o   (csram_fault_o),
      .activity_o(csram_activity_o)
  );

  soc_peripherals u_peripherals (
      .clk_i,
      .rst_ni,
      .req_i       (req[Peripherals]),
      .gnt_o       (gnt[Peripherals]),
      .addr_i      (data_o.addr),
      .rvalid_o    (rvalid[Peripherals]),
      .rdata_o     (rdata[Peripherals]),
      .csram_busy_i(csram_busy_o),
      .host_access_o,
      .host_random_i
  );

  logic unused;
  assign unused = ^fetch_req;
endmodule
