// One single-port SRAM bank: one access a cycle, read data a cycle later. Synthesis replaces it
// with macros.

module csram_bank
  import csram_pkg::*;
(
    input  logic       clk_i,
    input  logic       en_i,
    input  logic       we_i,
    input  bank_row_t  addr_i,
    input  line_data_t wdata_i,
    input  line_mask_t be_i,
    output line_data_t rdata_o
);
  line_data_t mem[BankLines];

  function automatic line_data_t merge(line_data_t old, line_data_t fresh, line_mask_t mask);
    for (int i = 0; i < LineBytes; i++) merge[8*i+:8] = mask[i] ? fresh[8*i+:8] : old[8*i+:8];
  endfunction

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      if (we_i) mem[addr_i] <= merge(mem[addr_i], wdata_i, be_i);
      else rdata_o <= mem[addr_i];
    end
  end
endmodule
