// Steers granted accesses to their banks. The callers have already made sure that no two of them
// name the same bank.

module csram_crossbar
  import csram_pkg::*;
#(
    parameter int unsigned Ports = 1
) (
    input  access_t    access_i[Ports],
    input  line_data_t data_i  [Ports],
    input  line_mask_t mask_i  [Ports],
    input  bank_set_t  taken_i,          // by these ports; the issue stage reads what is left
    input  access_t    read1_i,
    input  access_t    read2_i,

    output bank_set_t  bank_en_o,
    output bank_set_t  bank_we_o,
    output bank_row_t  bank_addr_o [Banks],
    output line_data_t bank_wdata_o[Banks],
    output line_mask_t bank_be_o   [Banks]
);
  always_comb begin
    bank_we_o = '0;
    for (int p = 0; p < Ports; p++) begin
      if (access_i[p].valid && access_i[p].write) bank_we_o |= bank_used_by(access_i[p]);
    end
  end

  assign bank_en_o = taken_i | bank_used_by(read1_i) | bank_used_by(read2_i);

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic names(access_t access, int bank);
    /* verilator lint_on UNUSEDSIGNAL */
    return access.valid && bank_of(access.line) == bank_t'(bank);
  endfunction

  // What a bank does not use is undefined, so the guards spare the simulator and cost no gates.
  for (genvar b = 0; b < Banks; b++) begin : g_bank
    always_comb begin
      bank_addr_o[b] = 'x;
      if (bank_en_o[b]) begin
        bank_addr_o[b] = '0;
        if (names(read1_i, b)) bank_addr_o[b] |= bank_row_t'(read1_i.line);
        if (names(read2_i, b)) bank_addr_o[b] |= bank_row_t'(read2_i.line);
        for (int p = 0; p < Ports; p++) begin
          if (names(access_i[p], b)) bank_addr_o[b] |= bank_row_t'(access_i[p].line);
        end
      end
    end

    always_comb begin
      {bank_wdata_o[b], bank_be_o[b]} = 'x;
      if (bank_we_o[b]) begin
        {bank_wdata_o[b], bank_be_o[b]} = '0;
        for (int p = 0; p < Ports; p++) begin
          if (names(access_i[p], b) && access_i[p].write) begin
            bank_wdata_o[b] |= data_i[p];
            bank_be_o[b] |= mask_i[p];
          end
        end
      end
    end
  end
endmodule
