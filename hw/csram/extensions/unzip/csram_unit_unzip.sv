// Keeps every other lane: each 64 bits of a source give 32 bits of the result.

module csram_unit_unzip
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
  localparam int unsigned Half = LineBits / 2;

  function automatic logic [2:0] source_byte(logic [1:0] result_byte, logic odd, width_e width);
    case (width)
      Width8:  return {result_byte, odd};
      Width16: return {result_byte[1], odd, result_byte[0]};
      default: return {odd, result_byte};
    endcase
  endfunction

  // Only four of the eight bytes can reach each place. Written as an OR, the others cost no gates.
  function automatic logic [31:0] every_other(logic [63:0] lanes, logic odd, width_e width);
    every_other = '0;
    for (int i = 0; i < 4; i++) begin
      for (int j = 0; j < 8; j++) begin
        every_other[8*i+:8] |= {8{source_byte(2'(i), odd, width) == 3'(j)}} & lanes[8*j+:8];
      end
    end
  endfunction

  logic odd;
  assign odd = opcode_i inside {OpUnziphi8, OpUnziphi16, OpUnziphi32};

  always_comb begin
    result_o = 'x;
    if (valid_i) begin
      for (int i = 0; i < Lanes32 / 2; i++) begin
        result_o[32*i+:32] = every_other(a_i[64*i+:64], odd, width_of(opcode_i));
        result_o[Half+32*i+:32] = every_other(b_i[64*i+:64], odd, width_of(opcode_i));
      end
    end
  end

  logic unused;
  assign unused = ^{clk_i, register_i, immediate_i};
endmodule
