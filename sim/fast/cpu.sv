// Stands in the core's place in the SoC. sim_top gives it the requests of the C++ model, which
// fetches from RAM by itself.

module cpu
  import obi_pkg::*;
#(
    parameter bit CoreV = 1'b0
) (
    input logic        clk_i,
    input logic        rst_ni,
    input logic [31:0] boot_addr_i,

    output obi_req_t fetch_req_o,
    input  obi_rsp_t fetch_rsp_i,
    output obi_req_t data_req_o,
    input  obi_rsp_t data_rsp_i,

    output logic sleeping_o
);
  assign data_req_o = sim_top.core_request;
  assign {fetch_req_o, sleeping_o} = '0;

  logic unused;
  assign unused = ^{CoreV, clk_i, rst_ni, boot_addr_i, fetch_rsp_i, data_rsp_i};
endmodule
