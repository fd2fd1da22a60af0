// The interconnect between any manager and any three subordinates that keep OBI's rules.

module demux_proof
  import obi_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input obi_req_t        req_i,
    input logic     [ 2:0] sub_gnt_i,
    input logic     [ 2:0] sub_rvalid_i,
    input logic     [95:0] sub_rdata_i
);
  localparam int unsigned Subordinates = 3;

  logic [1:0] select, outstanding;
  logic [Subordinates-1:0] sub_req;
  logic [31:0] sub_rdata[Subordinates];
  obi_rsp_t rsp;

  assign select = req_i.addr[31:30] == 2'd3 ? 2'd0 : req_i.addr[31:30];

  obi_demux #(
      .Subordinates(Subordinates)
  ) u_demux (
      .select_i   (select),
      .rsp_o      (rsp),
      .sub_req_o  (sub_req),
      .sub_rdata_i(sub_rdata),
      .*
  );

  // The manager may ask for more than two transactions at a time; the interconnect holds it back.
  obi_checker #(
      .MaxOutstanding(2),
      .AssumeManager (1'b1)
  ) u_manager (
      .gnt_i        (rsp.gnt),
      .rvalid_i     (rsp.rvalid),
      .outstanding_o(outstanding),
      .*
  );

  // What has been granted and not answered, oldest first, as the ports show it.
  typedef struct packed {
    logic        valid;
    logic [1:0]  subordinate;
    logic        answered;     // by its subordinate
    logic [31:0] data;
  } transaction_t;

  transaction_t [1:0] pending_q, pending, pending_d;

  function automatic logic waits_for(transaction_t transaction, logic [1:0] subordinate);
    return transaction.valid && !transaction.answered && transaction.subordinate == subordinate;
  endfunction

  always_comb begin
    pending = pending_q;
    for (int s = 0; s < Subordinates; s++) begin
      // A subordinate's response is to its own oldest transaction.
      if (sub_rvalid_i[s] && waits_for(pending_q[0], 2'(s)))
        pending[0] = '{1'b1, 2'(s), 1'b1, sub_rdata[s]};
      else if (sub_rvalid_i[s]) pending[1] = '{1'b1, 2'(s), 1'b1, sub_rdata[s]};
    end
    pending_d = rsp.rvalid ? {transaction_t'('0), pending[1]} : pending;
    if (rsp.gnt) pending_d[pending_d[0].valid] = '{1'b1, select, 1'b0, '0};
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) pending_q <= '0;
    else pending_q <= pending_d;
  end

  for (genvar s = 0; s < Subordinates; s++) begin : g_subordinate
    logic [1:0] owed;

    assign sub_rdata[s] = sub_rdata_i[32*s+:32];

    obi_checker #(
        .AssumeSubordinate(1'b1)
    ) u_checker (
        .clk_i,
        .rst_ni,
        .req_i        ({sub_req[s], req_i.we, req_i.be, req_i.addr, req_i.wdata}),
        .gnt_i        (sub_gnt_i[s]),
        .rvalid_i     (sub_rvalid_i[s]),
        .outstanding_o(owed)
    );

    always_ff @(posedge clk_i) begin
      if (rst_ni) begin
        assert (owed == 2'(waits_for(pending_q[0], s)) + 2'(waits_for(pending_q[1], s)));
      end
    end
  end

  logic was_buffered_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) was_buffered_q <= 1'b0;
    else was_buffered_q <= u_demux.buffered_q || was_buffered_q;
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni) begin
      // The buffer keeps nothing of a response that it has passed on.
      assert (!was_buffered_q || u_demux.buffered_q || u_demux.buffer_q == '0);
      // A request goes to its subordinate alone, at once unless two are outstanding.
      assert (sub_req == (req_i.req && !pending_q[1].valid ? 3'b1 << select : '0));
      assert (rsp.gnt == ((sub_req & sub_gnt_i) != '0));
      // Responses come in the order of the requests, with their own data, as early as they can.
      assert (rsp.rvalid == pending[0].answered);
      assert (!rsp.rvalid || rsp.rdata == pending[0].data);

      // For the induction: the interconnect's registers say what the ports have shown.
      assert (outstanding == 2'(pending_q[0].valid) + 2'(pending_q[1].valid));
      assert (u_demux.outstanding_q == outstanding);
      assert (u_demux.buffered_q == (pending_q[0].answered || pending_q[1].answered));
      assert (!pending_q[0].valid || u_demux.older_q == pending_q[0].subordinate);
      assert (!pending_q[1].valid || u_demux.younger_q == pending_q[1].subordinate);
      assert (!pending_q[1].valid || (pending_q[0].valid && !pending_q[0].answered));
      assert (!pending_q[1].answered || pending_q[0].subordinate != pending_q[1].subordinate);
      for (int i = 0; i < 2; i++) begin
        assert (pending_q[i].subordinate < Subordinates && (pending_q[i].valid || pending_q[i] == '0));
        assert (!pending_q[i].answered || u_demux.buffer_q == pending_q[i].data);
      end
    end
  end
endmodule
