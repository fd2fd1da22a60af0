// The core with RAM alone. A store outside RAM is dropped, after the cycle that it would spend in
// the SoC's stage.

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
  logic sleeping, granted, ram_rvalid;
  logic [1:0] outside_q;  // a store outside RAM was granted one cycle ago, and two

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
      .req_i         (granted && data_req.addr[31]),
      .we_i          (data_req.we),
      .be_i          (data_req.be),
      .addr_i        (data_req.addr),
      .wdata_i       (data_req.wdata),
      .rvalid_o      (ram_rvalid),
      .rdata_o       (data_rsp.rdata),
      .*
  );

  assign {fetch_rsp.gnt, data_rsp.gnt} = {1'b1, !outside_q[0]};
  assign granted = data_req.req && !outside_q[0];
  assign data_rsp.rvalid = ram_rvalid || outside_q[1];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {outside_q, exits_o} <= '0;
    else begin
      outside_q <= {outside_q[0], granted && !data_req.addr[31]};
      exits_o   <= granted && data_req.addr == RegExit;
    end
  end

  logic unused;
  assign unused = ^{fetch_req, sleeping};
endmodule
