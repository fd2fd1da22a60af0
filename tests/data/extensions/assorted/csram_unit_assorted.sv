// Each result really takes its declared latency: it passes through that many registers, less one.

module csram_unit_assorted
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
  line_data_t now;
  line_data_t [7:1] delayed_q;

  function automatic logic [15:0] distance(logic [15:0] a, logic [15:0] b);
    return a > b ? a - b : b - a;
  endfunction

  always_comb begin
    now = a_i & register_i | b_i & ~register_i;
    case (opcode_i)
      OpMirror8: for (int i = 0; i < LineBytes; i++) now[8*i+:8] = a_i[LineBits-1-8*i-:8];
      OpMirror16: for (int i = 0; i < Lanes16; i++) now[16*i+:16] = a_i[LineBits-1-16*i-:16];
      OpMirror32: for (int i = 0; i < Lanes32; i++) now[32*i+:32] = a_i[LineBits-1-32*i-:32];
      OpAddSmall16:
      for (int i = 0; i < Lanes16; i++) now[16*i+:16] = a_i[16*i+:16] + immediate_i[15:0];
      OpRamp32:
      for (int i = 0; i < Lanes32; i++)
      now[32*i+:32] = immediate_i + csram_config_pkg::AssortedStep * i;
      OpDistance16:
      for (int i = 0; i < Lanes16; i++) now[16*i+:16] = distance(a_i[16*i+:16], b_i[16*i+:16]);
      default: ;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (valid_i) delayed_q <= {delayed_q[6:1], now};
  end

  always_comb begin
    case (opcode_i)
      OpBlend: result_o = delayed_q[2];
      OpDistance16: result_o = delayed_q[3];
      OpRamp32: result_o = delayed_q[4];
      OpAddSmall16: result_o = delayed_q[7];
      default: result_o = now;
    endcase
  end
endmodule
