// Two adders in each lane: the first adds or subtracts, and the second corrects by q.

module csram_unit_modadd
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
    input  logic       [15:0] modulus16_i,
    output line_data_t        result_o
);
  logic subtracts;
  logic [16:0] correction;

  assign subtracts  = opcode_i == OpSubmod16;
  assign correction = subtracts ? 17'(modulus16_i) : -17'(modulus16_i);

  function automatic logic [15:0] lane(logic [15:0] a, logic [15:0] b);
    logic [16:0] plain, corrected;
    plain = 17'(a) + (17'(b) ^ {17{subtracts}}) + 17'(subtracts);
    corrected = 17'(plain[15:0]) + correction;
    // Bit 16 of `plain` is a difference's sign, or a sum's carry.
    return plain[16] || !(subtracts || corrected[16]) ? corrected[15:0] : plain[15:0];
  endfunction

  always_comb begin
    result_o = 'x;
    if (valid_i) begin
      for (int i = 0; i < Lanes16; i++) result_o[16*i+:16] = lane(a_i[16*i+:16], b_i[16*i+:16]);
    end
  end

  logic unused;
  assign unused = ^{clk_i, register_i, immediate_i};
endmodule
