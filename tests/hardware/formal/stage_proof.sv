// The stage between any manager and any subordinate that keep OBI's rules.

module stage_proof
  import obi_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input obi_req_t req_i,
    input logic     barrier_i,
    input obi_rsp_t sub_rsp_i
);
  localparam int unsigned Depth = 5;  // two in the stage, two beyond it, and the one being granted
  localparam logic [31:0] Sync = 32'hA004_0000;

  logic gnt, rvalid, busy;
  logic [31:0] rdata;
  logic [2:0] outstanding;
  logic [1:0] sub_outstanding;
  obi_req_t sub_req;

  csram_stage u_stage (
      .clk_i,
      .rst_ni,
      .req_i   (req_i.req),
      .gnt_o   (gnt),
      .we_i    (req_i.we),
      .be_i    (req_i.be),
      .addr_i  (req_i.addr),
      .wdata_i (req_i.wdata),
      .barrier_i,
      .rvalid_o(rvalid),
      .rdata_o (rdata),
      .req_o   (sub_req.req),
      .gnt_i   (sub_rsp_i.gnt),
      .we_o    (sub_req.we),
      .be_o    (sub_req.be),
      .addr_o  (sub_req.addr),
      .wdata_o (sub_req.wdata),
      .rvalid_i(sub_rsp_i.rvalid),
      .rdata_i (sub_rsp_i.rdata),
      .busy_o  (busy)
  );

  obi_checker #(
      .MaxOutstanding(Depth),
      .AssumeManager (1'b1)
  ) u_manager (
      .gnt_i        (gnt),
      .rvalid_i     (rvalid),
      .outstanding_o(outstanding),
      .*
  );

  obi_checker #(
      .AssumeSubordinate(1'b1)
  ) u_subordinate (
      .clk_i,
      .rst_ni,
      .req_i        (sub_req),
      .gnt_i        (sub_rsp_i.gnt),
      .rvalid_i     (sub_rsp_i.rvalid),
      .outstanding_o(sub_outstanding)
  );

  // What the ports have shown: each request that the subordinate has not answered, oldest first.
  // The first `sub_outstanding` of them have left the stage.
  typedef struct packed {
    obi_req_t request;  // all zeros in an empty place
    logic     owed;     // the manager awaits the subordinate's response
    logic     barrier;
  } transaction_t;

  transaction_t [Depth-1:0] pending_q, pending_d;
  transaction_t first, second, granted;
  logic posted_q;
  logic [2:0] count, owed;

  assign first  = pending_q[3'(sub_outstanding)];
  assign second = pending_q[3'(sub_outstanding)+3'd1];

  always_comb begin
    {count, owed} = '0;
    for (int i = 0; i < Depth; i++) begin
      count += 3'(pending_q[i].request.req);
      owed += 3'(pending_q[i].owed);
    end
    pending_d = sub_rsp_i.rvalid ? pending_q >> $bits(transaction_t) : pending_q;

    granted.barrier = req_i.we && (barrier_i || (req_i.addr & 32'hE3FC_0000) == Sync);
    granted.owed = !req_i.we || granted.barrier || owed > 3'(sub_rsp_i.rvalid && pending_q[0].owed);
    granted.request = req_i;
    if (!req_i.we) granted.request.wdata = '0;
    if (req_i.req && gnt) pending_d[count-3'(sub_rsp_i.rvalid)] = granted;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {pending_q, posted_q} <= '0;
    else {pending_q, posted_q} <= {pending_d, req_i.req && gnt && !granted.owed};
  end

  function automatic logic [71:0] as_entry(transaction_t transaction);
    logic valid;
    valid = transaction.request.req;
    return {valid, valid && !transaction.owed, transaction.barrier, transaction.request[68:0]};
  endfunction

  always_ff @(posedge clk_i) begin
    if (rst_ni) begin
      // Requests leave in order and unchanged, as early as they can. An empty stage shows zeros.
      assert (sub_req[68:0] == first.request[68:0] && busy == first.request.req);
      assert (sub_req.req == (first.request.req && sub_outstanding != 2'd2));
      // The grant depends on no input. Nothing passes a barrier.
      assert (gnt == (!second.request.req && !first.barrier));
      // A posted store is answered in the next cycle, and all else with the subordinate's response.
      assert (rvalid == (posted_q || (sub_rsp_i.rvalid && pending_q[0].owed)));
      assert (rdata == sub_rsp_i.rdata);
      // So that responses keep their order, none is owed while a store is posted.
      assert (!posted_q || owed == '0);
      // The entries hold the waiting requests, and nothing of those that have left.
      assert (u_stage.head_q == as_entry(first) && u_stage.spare_q == as_entry(second));

      // For the induction.
      assert (outstanding == owed + 3'(posted_q));
      assert (count >= 3'(sub_outstanding) && count <= 3'(sub_outstanding) + 3'd2);
      assert (u_stage.posted_q == posted_q);
      assert (!first.barrier || !second.request.req);
      assert (!first.owed || !second.request.req || second.owed);
      for (int i = 0; i < 2; i++) begin
        assert (u_stage.sent_q[i] == i < sub_outstanding);
        assert (u_stage.sent_owed_q[i] == (i < sub_outstanding && pending_q[i].owed));
      end
      for (int i = 0; i < Depth; i++) assert (i < count ? pending_q[i].request.req : pending_q[i] == '0);
    end
  end
endmodule
