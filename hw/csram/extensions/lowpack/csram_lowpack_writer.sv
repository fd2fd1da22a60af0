// Takes up to 64 bits a cycle, in grains, and writes them to a job's destination in chunks of up to
// four words, which leaves the engine's port free for reading. One chunk fills while the other waits.

module csram_lowpack_writer
  import csram_pkg::*;
  import csram_queue_pkg::*;
  import csram_lowpack_pkg::*;
#(
    parameter int unsigned GrainBits = 4
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic valid_i,
    input  job_t job_i,
    input  logic done_i,
    input  logic closed_i,  // no more grains will come
    output logic full_o,    // the destination has room for no more
    output logic drained_o, // either holds, and all has been written

    output request_t   request_o,
    output line_data_t wdata_o,
    output line_mask_t wmask_o,
    input  logic       granted_i,

    output logic             ready_o,
    input  logic             put_i,
    input  logic      [63:0] data_i,
    input  up_to_16_t        grains_i,
    output up_to_16_t        fitting_o  // those of them that the destination has room for
);
  localparam int unsigned ChunkWords = Words < 4 ? Words : 4;
  localparam int unsigned WordGrains = 64 / GrainBits, ChunkGrains = ChunkWords * WordGrains;
  localparam int unsigned RingGrains = 2 * ChunkGrains;

  typedef logic [$clog2(RingGrains):0] held_t;
  typedef logic [$bits(length_t):0] room_t;

  function automatic held_t grains_before(word_t word);
    return held_t'(32'(word) % ChunkWords * WordGrains);
  endfunction

  logic begun_q;
  word_t word_q;  // where the next write starts: only the first may start within a chunk
  held_t held_q;  // counts from the start of that chunk
  room_t room_q, room;
  logic half, ended, has_grains;

  assign half = 1'(32'(word_q) / ChunkWords);
  assign ended = begun_q && (full_o || closed_i);
  assign has_grains = held_q > grains_before(word_q);
  assign drained_o = ended && !has_grains;
  assign ready_o = begun_q && 32'(held_q) <= RingGrains - WordGrains;
  assign fitting_o = room_q < room_t'(grains_i) ? 5'(room_q) : grains_i;
  assign room = begun_q ? room_q - room_t'(fitting_o) : room_t'(8 * 32'(job_i.dest_bytes) / GrainBits);
  assign request_o = '{32'(held_q) >= ChunkGrains || (ended && has_grains), 1'b1, word_q};

  held_t filled;
  assign filled = held_q + (put_i ? held_t'(fitting_o) : '0);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {begun_q, full_o, word_q, held_q, room_q} <= '0;
    else if (done_i) {begun_q, full_o, word_q, held_q, room_q} <= '0;
    else if (valid_i) begin
      begun_q <= 1'b1;
      if (put_i || !begun_q) {room_q, full_o} <= {room, room == '0};
      if (!begun_q) {word_q, held_q} <= {job_i.dest, grains_before(job_i.dest)};
      else if (granted_i) begin
        word_q <= (word_q | word_t'(ChunkWords - 1)) + 1'b1;
        held_q <= 32'(held_q) >= ChunkGrains ? filled - held_t'(ChunkGrains) : '0;
      end else held_q <= filled;
    end
  end

  // All 64 bits go into the ring. Those beyond `grains_i` are overwritten or masked later.
  logic [RingGrains-1:0][GrainBits-1:0] ring_q;
  logic [WordGrains-1:0][GrainBits-1:0] turned;
  logic [RingGrains-1:0] fills;
  int unsigned at;

  always_comb begin
    {turned, at} = 'x;
    fills = '0;
    if (valid_i) begin
      at = (32'(half) * ChunkGrains + 32'(held_q)) % RingGrains;
      turned = 64'({2{data_i}} << GrainBits * (at % WordGrains) >> 64);
      if (put_i) fills = RingGrains'({2{RingGrains'({WordGrains{1'b1}})}} << at >> RingGrains);
      if (done_i) {turned, fills} = {64'b0, {RingGrains{1'b1}}};
    end
  end

  always_ff @(posedge clk_i) begin
    if (fills != '0)
      for (int i = 0; i < RingGrains; i++) if (fills[i]) ring_q[i] <= turned[i%WordGrains];
  end

  logic [8*ChunkWords-1:0] chunk_mask;

  always_comb begin
    {wdata_o, wmask_o, chunk_mask} = 'x;
    if (request_o.valid) begin
      chunk_mask = {8 * ChunkWords{1'b1}} << 8 * (32'(word_q) % ChunkWords);
      chunk_mask &= ~({8 * ChunkWords{1'b1}} << 32'(held_q) * GrainBits / 8);
      wdata_o = {(Words / ChunkWords) {ring_q[ChunkGrains*half+:ChunkGrains]}};
      wmask_o = line_mask_t'(chunk_mask) << 8 * ChunkWords * (32'(word_q) % Words / ChunkWords);
    end
  end

  logic unused;
  assign unused = ^job_i;
endmodule
