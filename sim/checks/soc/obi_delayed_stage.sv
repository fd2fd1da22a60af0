// The stage, with a checked and randomly delayed link to its subordinate.

module obi_delayed_stage
  import obi_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        req_i,
    output logic        gnt_o,
    input  logic        we_i,
    input  logic [ 3:0] be_i,
    input  logic [31:0] addr_i,
    input  logic [31:0] wdata_i,
    input  logic        barrier_i,
    output logic        rvalid_o,
    output logic [31:0] rdata_o,

    output logic        req_o,
    input  logic        gnt_i,
    output logic        we_o,
    output logic [ 3:0] be_o,
    output logic [31:0] addr_o,
    output logic [31:0] wdata_o,
    input  logic        rvalid_i,
    input  logic [31:0] rdata_i,

    output logic busy_o
);
  logic req;
  obi_req_t passed;
  obi_rsp_t rsp;

  csram_stage u_stage (
      .req_o   (req),
      .gnt_i   (rsp.gnt),
      .rvalid_i(rsp.rvalid),
      .rdata_i (rsp.rdata),
      .*
  );

  obi_delay u_delay (
      .clk_i,
      .rst_ni,
      .req_i({req, we_o, be_o, addr_o, wdata_o}),
      .rsp_o(rsp),
      .req_o(passed),
      .rsp_i({gnt_i, rvalid_i, rdata_i})
  );
  assign req_o = passed.req;
endmodule
