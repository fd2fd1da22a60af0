// Takes obi_demux's place in test builds: a checker on the manager's port, and an obi_delay before
// each subordinate, so that responses overtake one another.

module obi_delayed_demux
  import obi_pkg::*;
#(
    parameter int unsigned Subordinates = 2
) (
    input logic clk_i,
    input logic rst_ni,

    input  obi_req_t                            req_i,
    input  logic     [$clog2(Subordinates)-1:0] select_i,
    output obi_rsp_t                            rsp_o,

    output logic [Subordinates-1:0] sub_req_o,
    input  logic [Subordinates-1:0] sub_gnt_i,
    input  logic [Subordinates-1:0] sub_rvalid_i,
    input  logic [            31:0] sub_rdata_i [Subordinates]
);
  logic [Subordinates-1:0] req, gnt, rvalid;
  logic [31:0] rdata[Subordinates];

  obi_demux #(
      .Subordinates(Subordinates)
  ) u_demux (
      .sub_req_o   (req),
      .sub_gnt_i   (gnt),
      .sub_rvalid_i(rvalid),
      .sub_rdata_i (rdata),
      .*
  );

  obi_checker u_manager (
      .gnt_i        (rsp_o.gnt),
      .rvalid_i     (rsp_o.rvalid),
      .outstanding_o(),
      .*
  );

  for (genvar s = 0; s < Subordinates; s++) begin : g_link
    obi_req_t passed;

    obi_delay u_delay (
        .clk_i,
        .rst_ni,
        .req_i({req[s], req_i.we, req_i.be, req_i.addr, req_i.wdata}),
        .rsp_o({gnt[s], rvalid[s], rdata[s]}),
        .req_o(passed),
        .rsp_i({sub_gnt_i[s], sub_rvalid_i[s], sub_rdata_i[s]})
    );
    assign sub_req_o[s] = passed.req;
  end
endmodule
