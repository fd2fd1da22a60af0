// Watches one OBI link, and flags the rule that either end breaks. Simulation asserts both ends'
// rules; a proof assumes those of the end that is not under test.

module obi_checker
  import obi_pkg::*;
#(
    parameter int unsigned MaxOutstanding = 2,
    parameter bit AssumeManager = 1'b0,
    parameter bit AssumeSubordinate = 1'b0
) (
    input logic clk_i,
    input logic rst_ni,

    input obi_req_t req_i,
    input logic     gnt_i,
    input logic     rvalid_i,

    output logic [$clog2(MaxOutstanding+2)-1:0] outstanding_o
);
  typedef logic [$bits(outstanding_o)-1:0] count_t;

  obi_req_t waiting_q;  // the last cycle's request, unless it was granted

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {waiting_q, outstanding_o} <= '0;
    else begin
      waiting_q <= gnt_i ? '0 : req_i;
      outstanding_o <= outstanding_o + count_t'(req_i.req && gnt_i) - count_t'(rvalid_i);
    end
  end

  logic request_is_held, request_is_stable, response_is_owed, within_limit;

  assign request_is_held = !waiting_q.req || req_i.req;
  // A load's write data means nothing, and may change.
  assign request_is_stable = !waiting_q.req || !req_i.req ||
      ({req_i.we, req_i.be, req_i.addr} == {waiting_q.we, waiting_q.be, waiting_q.addr} &&
       (!req_i.we || req_i.wdata == waiting_q.wdata));
  assign within_limit = outstanding_o <= count_t'(MaxOutstanding);
  // A response comes a cycle after its grant at the earliest, and only once.
  assign response_is_owed = !rvalid_i || outstanding_o != '0;

  /* verilator lint_off SYNCASYNCNET */
  always_ff @(posedge clk_i) begin
    if (rst_ni) begin
      if (AssumeManager) begin
        assume (request_is_held && request_is_stable && within_limit);
      end else begin
        RequestHeldUntilGranted : assert (request_is_held);
        RequestStableUntilGranted : assert (request_is_stable);
        OutstandingWithinLimit : assert (within_limit);
      end
      if (AssumeSubordinate) begin
        assume (response_is_owed);
      end else begin
        ResponseOnlyWhenOwed : assert (response_is_owed);
      end
    end
  end
  /* verilator lint_on SYNCASYNCNET */
endmodule
