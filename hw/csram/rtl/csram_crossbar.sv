// Steers granted accesses to their banks. The callers have already made sure that no two of them
// name the same bank.

module csram_crossbar
  import csram_pkg::*;
#(
    parameter int unsigned Ports = 1
) (
    input access_t    access_i[Ports],
    input line_data_t data_i  [Ports],
    input line_mask_t mask_i  [Ports],
    input access_t    read1_i,
    input access_t    read2_i,

    output bank_set_t  bank_en_o,
    output bank_set_t  bank_we_o,
    output bank_row_t  bank_addr_o [Banks],
    output line_data_t bank_wdata_o[Banks],
    output line_mask_t bank_be_o   [Banks]
);
  logic any;

  always_comb begin
    any = read1_i.valid || read2_i.valid;
    for (int p = 0; p < Ports; p++) any |= access_i[p].valid;
  end

  always_comb begin
    bank_en_o = '0;
    bank_we_o = '0;
    for (int b = 0; b < Banks; b++) begin
      bank_addr_o[b] = '0;
      bank_wdata_o[b] = '0;
      bank_be_o[b] = '0;
    end
    if (any) begin
      for (int b = 0; b < Banks; b++) begin
        for (int p = 0; p < Ports; p++) begin
          if (access_i[p].valid && bank_of(access_i[p].line) == bank_t'(b)) begin
            bank_en_o[b] = 1'b1;
            bank_addr_o[b] |= bank_row_t'(access_i[p].line);
            if (access_i[p].write) begin
              bank_we_o[b] = 1'b1;
              bank_wdata_o[b] |= data_i[p];
              bank_be_o[b] |= mask_i[p];
            end
          end
        end
        if (read1_i.valid && bank_of(read1_i.line) == bank_t'(b)) begin
          bank_en_o[b] = 1'b1;
          bank_addr_o[b] |= bank_row_t'(read1_i.line);
        end
        if (read2_i.valid && bank_of(read2_i.line) == bank_t'(b)) begin
          bank_en_o[b] = 1'b1;
          bank_addr_o[b] |= bank_row_t'(read2_i.line);
        end
      end
    end
  end

  logic unused;
  assign unused = read1_i.write ^ read2_i.write;
endmodule
