// Trivium: 64 steps a cycle, whose keystream goes straight to the bank. No tap reads a bit younger
// than 66 steps, so the 64 are independent.

module csram_engine_trivium
  import csram_pkg::*;
  import csram_queue_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic valid_i,
    input  job_t job_i,
    output logic done_o,

    output request_t          request_o,
    output line_data_t        wdata_o,
    output line_mask_t        wmask_o,
    input  logic              granted_i,
    input  logic              rvalid_i,
    input  logic       [63:0] rdata_i
);
  // Setting a key is three words from memory, then 1152 steps whose output is dropped.
  localparam logic [4:0] SeedWords = 3, SetupSteps = SeedWords + 5'(1152 / 64);

  // Oldest bit lowest: a_q[0] is s93, b_q[0] is s177 and c_q[0] is s288.
  logic [92:0] a_q;
  logic [83:0] b_q;
  logic [110:0] c_q;
  logic [4:0] setup_q;
  length_t position_q;  // bytes of the seed asked for, or of the output written

  logic sets_key, warms_up;
  logic [63:0] from_a, from_b, from_c;

  assign sets_key = job_i.opcode == csram_isa_pkg::OpTrivkey;
  assign warms_up = setup_q >= SeedWords;

  always_comb begin
    {request_o, wdata_o, wmask_o, from_a, from_b, from_c} = '0;
    if (valid_i) begin
      from_a = a_q[0+:64] ^ a_q[27+:64];
      from_b = b_q[0+:64] ^ b_q[15+:64];
      from_c = c_q[0+:64] ^ c_q[45+:64];
      request_o = next_word_of(job_i, !sets_key, position_q);
      wdata_o = {Words{from_a ^ from_b ^ from_c}};
      wmask_o = word_mask(request_o.word, bytes_within(position_q, job_i.dest_bytes));
    end
  end

  assign done_o = valid_i && (sets_key ? setup_q == SetupSteps - 1'b1 : !request_o.valid);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {a_q, b_q, c_q} <= '0;
    else if (rvalid_i) begin
      case (setup_q[1:0])
        2'd0: a_q[76:0] <= {rdata_i, 13'b0};
        2'd1: {b_q[51:0], a_q[92:77]} <= {rdata_i[63:16], 4'b0, rdata_i[15:0]};
        default: {c_q, b_q[83:52]} <= {111'b111, rdata_i[31:0]};
      endcase
    end else if (warms_up || (granted_i && !sets_key)) begin
      a_q <= {from_c ^ (c_q[1+:64] & c_q[2+:64]) ^ a_q[24+:64], a_q[92:64]};
      b_q <= {from_a ^ (a_q[1+:64] & a_q[2+:64]) ^ b_q[6+:64], b_q[83:64]};
      c_q <= {from_b ^ (b_q[1+:64] & b_q[2+:64]) ^ c_q[24+:64], c_q[110:64]};
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {position_q, setup_q} <= '0;
    else if (done_o) {position_q, setup_q} <= '0;
    else begin
      if (granted_i) position_q <= position_q + 8;
      if (rvalid_i || warms_up) setup_q <= setup_q + 1'b1;
    end
  end
endmodule
