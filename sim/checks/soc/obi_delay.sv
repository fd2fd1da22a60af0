// An OBI link with a checker at each end. With the plusarg +delays it holds back requests and
// responses at random; without, it is plain wire.

module obi_delay
  import obi_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  obi_req_t req_i,
    output obi_rsp_t rsp_o,
    output obi_req_t req_o,
    input  obi_rsp_t rsp_i
);
  logic delays;
  initial delays = $test$plusargs("delays");

  logic request_passes_q, response_passes_q;
  logic [1:0] waiting_q, stays;
  logic [31:0] waiting_data_q[2];

  always_comb begin
    req_o = req_i;
    req_o.req = req_i.req && request_passes_q;
  end

  assign rsp_o = '{
          gnt: rsp_i.gnt && request_passes_q,
          rvalid: response_passes_q && (waiting_q != '0 || rsp_i.rvalid),
          rdata: waiting_q != '0 ? waiting_data_q[0] : rsp_i.rdata
      };
  assign stays = waiting_q + 2'(rsp_i.rvalid) - 2'(rsp_o.rvalid);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {request_passes_q, response_passes_q, waiting_q} <= 4'b1100;
    else if (delays) begin
      // A request that the subordinate has seen must stay until it is granted.
      request_passes_q <= (req_o.req && !rsp_i.gnt) || $urandom % 3 != 0;
      response_passes_q <= $urandom % 2 != 0;
      waiting_q <= stays;
      if (rsp_o.rvalid) waiting_data_q[0] <= waiting_data_q[1];
      if (rsp_i.rvalid && stays != '0) waiting_data_q[stays[1]] <= rsp_i.rdata;
    end
  end

  obi_checker u_manager_side (
      .gnt_i        (rsp_o.gnt),
      .rvalid_i     (rsp_o.rvalid),
      .outstanding_o(),
      .*
  );

  obi_checker u_subordinate_side (
      .req_i        (req_o),
      .gnt_i        (rsp_i.gnt),
      .rvalid_i     (rsp_i.rvalid),
      .outstanding_o(),
      .*
  );
endmodule
