// The core with RAM alone. A store outside RAM is answered and dropped.

module baseline_top
  import obi_pkg::*;
  import soc_config_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic [31:0] boot_addr_i,
    output logic        exits_o
);
  obi_req_t fetch_req, data_req;
  obi_rsp_t fetch_rsp, data_rsp;
  logic sleeping;

  // As in sim_top, so that the baseline gains the same.
  logic [31:0] boot_addr_q;
  always_ff @(posedge clk_i) boot_addr_q <= boot_addr_i;

  cpu u_cpu (
      .boot_addr_i(boot_addr_q),
      .fetch_req_o(fetch_req),
      .fetch_rsp_i(fetch_rsp),
      .data_req_o (data_req),
      .data_rsp_i (data_rsp),
      .sleeping_o (sleeping),
      .*
  );

  soc_ram u_ram (
      .fetch_req_i   (fetch_req.req),
      .fetch_addr_i  (fetch_req.addr),
      .fetch_rvalid_o(fetch_rsp.rvalid),
      .fetch_rdata_o (fetch_rsp.rdata),
      .req_i         (data_req.req),
      .we_i          (data_req.we && data_req.addr[31]),
      .be_i          (data_req.be),
      .addr_i        (data_req.addr),
      .wdata_i       (data_req.wdata),
      .rvalid_o      (data_rsp.rvalid),
      .rdata_o       (data_rsp.rdata),
      .*
  );

  assign {fetch_rsp.gnt, data_rsp.gnt} = '1;
  assign exits_o = data_req.req && data_req.addr == RegExit;

  logic unused;
  assign unused = ^{fetch_req, sleeping};
endmodule
