// Signed saturation. All widths share one adder, and all instructions one clamp for each byte.

module csram_unit_saturate
  import csram_pkg::*;
  import csram_isa_pkg::*;
(
    input  logic              clk_i,
    input  logic              valid_i,
    input  opcode_t           opcode_i,
    input  line_data_t        a_i,
    input  line_data_t        b_i,
    input  line_data_t        register_i,
    input  logic       [31:0] immediate_i,
    output line_data_t        result_o
);
  // A word of results that have wrapped, with two facts about the true value of each byte's lane.
  typedef struct packed {
    logic [31:0] wrapped;
    logic [3:0]  overflows;
    logic [3:0]  negative;
  } unclamped_t;

  // A sum overflows when its terms have one sign and it has the other.
  function automatic unclamped_t add(logic [31:0] a, logic [31:0] b, logic subtract, width_e width);
    logic [31:0] term, overflows;
    logic [1:0] top_byte;
    term = subtract ? ~b : b;
    add.wrapped = add_lanes(a, term, subtract, width);
    overflows = ~(a ^ term) & (a ^ add.wrapped);
    for (int i = 0; i < 4; i++) begin
      top_byte = 2'(i) | {width == Width32, width != Width8};
      add.overflows[i] = overflows[{top_byte, 3'd7}];
      add.negative[i] = a[{top_byte, 3'd7}];
    end
  endfunction

  // A lane fits in half its width when all its upper bits repeat the lower half's sign.
  function automatic unclamped_t narrow(logic [63:0] wide, logic to_bytes);
    for (int i = 0; i < 4; i++) begin
      if (to_bytes) begin
        narrow.wrapped[8*i+:8] = wide[16*i+:8];
        narrow.overflows[i] = !(wide[16*i+7+:9] inside {'0, '1});
        narrow.negative[i] = wide[16*i+15];
      end else begin
        narrow.wrapped[8*i+:8] = wide[32*(i/2)+8*(i%2)+:8];
        narrow.overflows[i] = !(wide[32*(i/2)+15+:17] inside {'0, '1});
        narrow.negative[i] = wide[32*(i/2)+31];
      end
    end
  endfunction

  function automatic logic [31:0] clamp(unclamped_t word, width_e width);
    logic [3:0] ends_lane;
    logic [7:0] most;
    ends_lane = {1'b1, width == Width8, width != Width32, width == Width8};
    for (int i = 0; i < 4; i++) begin
      most = ends_lane[i] ? 8'h7F : 8'hFF;
      clamp[8*i+:8] = word.overflows[i] ? most ^ {8{word.negative[i]}} : word.wrapped[8*i+:8];
    end
  endfunction

  function automatic logic [31:0] saturated(opcode_t opcode, logic [31:0] a, logic [31:0] b,
                                            logic [63:0] wide);
    unclamped_t word;
    width_e width;
    width = width_of(opcode);
    if (opcode inside {OpNarrow8, OpNarrow16}) word = narrow(wide, width == Width8);
    else word = add(a, b, opcode inside {OpSubsat8, OpSubsat16, OpSubsat32}, width);
    return clamp(word, width);
  endfunction

  always_comb begin
    result_o = 'x;
    if (valid_i) begin
      for (int i = 0; i < Lanes32; i++) begin
        result_o[32*i+:32] = saturated(
          opcode_i,
          a_i[32*i+:32],
          b_i[32*i+:32],
          i < Lanes32 / 2 ? a_i[64*i%LineBits+:64] : b_i[64*i%LineBits+:64]
        );
      end
    end
  end

  logic unused;
  assign unused = ^{clk_i, register_i, immediate_i};
endmodule
