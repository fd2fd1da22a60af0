// Joins one OBI manager to several subordinates, with up to two transactions outstanding.
//
// Responses must reach the manager in the order of their requests. Holding a request until the
// last response arrives would put a path from rvalid to req, which OBI forbids; waiting a cycle
// longer would slow every change of subordinate. So requests pass at once, and a response that
// overtakes an older one waits in a buffer.

module obi_demux
  import obi_pkg::*;
#(
    parameter  int unsigned Subordinates = 2,
    localparam int unsigned SelectBits   = $clog2(Subordinates)
) (
    input logic clk_i,
    input logic rst_ni,

    input  obi_req_t                  req_i,
    input  logic     [SelectBits-1:0] select_i,  // a function of req_i.addr
    output obi_rsp_t                  rsp_o,

    // Subordinates share req_i's address, data and byte enables.
    output logic [Subordinates-1:0] sub_req_o,
    input  logic [Subordinates-1:0] sub_gnt_i,
    input  logic [Subordinates-1:0] sub_rvalid_i,
    input  logic [            31:0] sub_rdata_i [Subordinates]
);
  logic [1:0] outstanding_q;
  logic [SelectBits-1:0] older_q, younger_q;
  logic buffered_q;
  logic [31:0] buffer_q;

  logic forward, granted, answered, answers_from_buffer, overtakes;

  assign forward = req_i.req && outstanding_q != 2'd2;
  assign sub_req_o = Subordinates'(forward) << select_i;
  assign granted = forward && sub_gnt_i[select_i];

  assign answers_from_buffer = buffered_q && outstanding_q == 2'd1;
  assign answered = answers_from_buffer || (outstanding_q != 2'd0 && sub_rvalid_i[older_q]);
  assign overtakes = outstanding_q == 2'd2 && younger_q != older_q && sub_rvalid_i[younger_q];

  assign rsp_o = '{
          gnt: granted,
          rvalid: answered,
          rdata: answers_from_buffer ? buffer_q : sub_rdata_i[older_q]
      };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      outstanding_q <= '0;
      older_q <= '0;
      younger_q <= '0;
      buffered_q <= 1'b0;
    end else begin
      outstanding_q <= outstanding_q + 2'(granted) - 2'(answered);
      if (granted) younger_q <= select_i;
      if (granted && (outstanding_q == 2'd0 || answered)) older_q <= select_i;
      else if (answered) older_q <= younger_q;
      buffered_q <= overtakes || (buffered_q && !answers_from_buffer);
    end
  end

  // The data may be secret, so the buffer is cleared as it answers.
  always_ff @(posedge clk_i) begin
    if (overtakes || answers_from_buffer) buffer_q <= overtakes ? sub_rdata_i[younger_q] : '0;
  end

  logic unused;
  assign unused = ^req_i;
endmodule
