// Arithmetic right shifts. All widths share one shifter for each 32-bit word.

module csram_unit_sra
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
  // The bits of a word that a shift fills from their own lane.
  function automatic logic [31:0] kept_bits(logic [15:0] amount, width_e width);
    case (width)
      Width8:  return {4{8'hFF >> amount}};
      Width16: return {2{16'hFFFF >> amount}};
      default: return 32'hFFFF_FFFF >> amount;
    endcase
  endfunction

  // Shifts the whole word, then puts each lane's sign where bits crossed into that lane.
  function automatic logic [31:0] shift(logic [31:0] a, logic [15:0] amount, width_e width);
    logic [31:0] shifted, keep;
    logic [3:0] signs;
    shifted = a >> amount[4:0];
    keep = kept_bits(amount, width);
    case (width)
      Width8:  signs = {a[31], a[23], a[15], a[7]};
      Width16: signs = {{2{a[31]}}, {2{a[15]}}};
      default: signs = {4{a[31]}};
    endcase
    for (int i = 0; i < 4; i++) begin
      shift[8*i+:8] = (keep[8*i+:8] & shifted[8*i+:8]) | (~keep[8*i+:8] & {8{signs[i]}});
    end
  endfunction

  always_comb begin
    result_o = 'x;
    if (valid_i) begin
      for (int i = 0; i < Lanes32; i++) begin
        result_o[32*i+:32] = shift(a_i[32*i+:32], immediate_i[15:0], width_of(opcode_i));
      end
    end
  end

  logic unused;
  assign unused = ^{clk_i, b_i, register_i, immediate_i[31:16]};
endmodule
