// xoshiro128** 1.1: two steps a cycle, whose outputs go straight to the bank.

module csram_engine_xoshiro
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
  typedef struct packed {logic [31:0] d, c, b, a;} state_t;

  function automatic state_t stepped(state_t s);
    logic [31:0] mixed;
    mixed = s.b ^ s.d;
    return '{
        a: s.a ^ mixed,
        b: s.a ^ s.b ^ s.c,
        c: s.a ^ s.c ^ (s.b << 9),
        d: {mixed[20:0], mixed[31:21]}
    };
  endfunction

  // rotl(5x, 7) * 9
  function automatic logic [31:0] scrambled(logic [31:0] x);
    logic [31:0] scaled, rotated;
    scaled  = x + (x << 2);
    rotated = {scaled[24:0], scaled[31:25]};
    return rotated + (rotated << 3);
  endfunction

  state_t state_q, halfway;
  length_t position_q;  // bytes of the seed asked for, or of the output written
  logic has_half_seed_q, seeds;

  assign seeds = job_i.opcode == csram_isa_pkg::OpXoseed;

  always_comb begin
    {request_o, wdata_o, wmask_o, halfway} = '0;
    if (valid_i) begin
      request_o = next_word_of(job_i, !seeds, position_q);
      halfway   = stepped(state_q);
      wdata_o   = {Words{scrambled(halfway.b), scrambled(state_q.b)}};
      wmask_o   = word_mask(request_o.word, bytes_within(position_q, job_i.dest_bytes));
    end
  end

  assign done_o = valid_i && (seeds ? rvalid_i && has_half_seed_q : !request_o.valid);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= '0;
    else if (rvalid_i) state_q <= {rdata_i, state_q.d, state_q.c};
    else if (granted_i && !seeds) state_q <= stepped(halfway);
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {position_q, has_half_seed_q} <= '0;
    else if (done_o) {position_q, has_half_seed_q} <= '0;
    else begin
      if (granted_i) position_q <= position_q + 8;
      if (rvalid_i) has_half_seed_q <= 1'b1;
    end
  end
endmodule
