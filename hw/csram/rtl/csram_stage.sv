// A two-entry queue for the C-SRAM's OBI link. The C-SRAM's grant depends on the address, which a
// core gives late in its cycle; this stage's grant depends on registers alone.
//
// Requests leave in order, a cycle after they came at the earliest.
//
//   store          posted: answered in the next cycle, wherever it is by then
//   load           answered with the subordinate's response
//   sync, barrier  answered like a load, and nothing else is granted until it has left
//
// A load of the status of the engine that uses the RAM is a barrier too: it is how a program waits.
//
// Responses keep their order, so a store behind one that is still owed is not posted either.

module csram_stage (
    input logic clk_i,
    input logic rst_ni,

    // From the manager. gnt_o does not depend on req_i.
    input  logic        req_i,
    output logic        gnt_o,
    input  logic        we_i,
    input  logic [ 3:0] be_i,
    input  logic [31:0] addr_i,
    input  logic [31:0] wdata_i,
    input  logic        barrier_i,  // with a store: treat it as a sync. Low if only the C-SRAM follows
    output logic        rvalid_o,
    output logic [31:0] rdata_o,

    // To the subordinate, with at most two transactions outstanding.
    output logic        req_o,
    input  logic        gnt_i,
    output logic        we_o,
    output logic [ 3:0] be_o,
    output logic [31:0] addr_o,
    output logic [31:0] wdata_o,
    input  logic        rvalid_i,
    input  logic [31:0] rdata_i,

    output logic busy_o  // a request has yet to leave
);
  // An empty entry is all zeros, so that no stored secret stays behind.
  typedef struct packed {
    logic        valid;
    logic        posted;
    logic        barrier;
    logic        we;
    logic [3:0]  be;
    logic [31:0] addr;
    logic [31:0] wdata;
  } entry_t;

  entry_t offered, head_q, spare_q;
  // What has left and awaits the subordinate's response, the older in bit 0.
  logic [1:0] sent_q, sent_owed_q, sent, sent_owed;
  logic posted_q;

  // ---------------------------------------------------------------- Requests

  csram_pkg::instruction_t instruction;
  logic taken, leaves, head_free, is_barrier, owes_response;

  assign gnt_o = !spare_q.valid && !head_q.barrier;
  assign taken = req_i && gnt_o;

  assign instruction = {addr_i[28:2], wdata_i};
  assign is_barrier = we_i ?
      barrier_i || (addr_i[31:29] == 3'b101 && instruction.opcode == csram_isa_pkg::OpSync) :
      csram_own_pkg::waits_for_ram(addr_i);
  assign owes_response = (head_q.valid && !head_q.posted) || sent_owed != '0;

  always_comb begin
    offered = '0;
    if (taken) begin
      offered = '{
          valid: 1'b1,
          posted: we_i && !is_barrier && !owes_response,
          barrier: is_barrier,
          we: we_i,
          be: be_i,
          addr: addr_i,
          wdata: we_i ? wdata_i : '0
      };
    end
  end

  assign busy_o = head_q.valid;
  assign req_o = head_q.valid && !sent_q[1];
  assign {we_o, be_o, addr_o, wdata_o} = {head_q.we, head_q.be, head_q.addr, head_q.wdata};
  assign leaves = req_o && gnt_i;
  assign head_free = !head_q.valid || leaves;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) head_q <= '0;
    else if (head_q.valid ? leaves : taken) head_q <= spare_q.valid ? spare_q : offered;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) spare_q <= '0;
    else if (spare_q.valid ? leaves : taken && !head_free) spare_q <= offered;
  end

  // ---------------------------------------------------------------- Responses

  assign sent = sent_q >> rvalid_i;
  assign sent_owed = sent_owed_q >> rvalid_i;

  assign rvalid_o = posted_q || (rvalid_i && sent_owed_q[0]);
  assign rdata_o = rdata_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {posted_q, sent_q, sent_owed_q} <= '0;
    else begin
      posted_q <= offered.posted;
      sent_q <= sent | 2'(leaves) << sent[0];
      sent_owed_q <= sent_owed | 2'(leaves && !head_q.posted) << sent[0];
    end
  end

  logic unused;
  assign unused = ^instruction;
endmodule
