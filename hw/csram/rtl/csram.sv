// The computational SRAM: single-port banks behind a digital wrapper, with an OBI port.

module csram
  import csram_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // OBI subordinate, with COMB_GNT. Addresses 0xA000_0000 to 0xBFFF_FFFF are the instruction
    // window; any other is memory, modulo its size.
    input  logic        req_i,
    output logic        gnt_o,
    input  logic        we_i,
    input  logic [ 3:0] be_i,
    input  logic [31:0] addr_i,
    input  logic [31:0] wdata_i,
    output logic        rvalid_o,
    output logic [31:0] rdata_o,

`ifdef CSRAM_RAM_PORT
    // OBI manager, for an engine that uses the RAM. No output depends on these inputs within a cycle.
    output logic        ram_req_o,
    input  logic        ram_gnt_i,
    output logic        ram_we_o,
    output logic [ 3:0] ram_be_o,
    output logic [31:0] ram_addr_o,
    output logic [31:0] ram_wdata_o,
    input  logic        ram_rvalid_i,
    input  logic [31:0] ram_rdata_i,
`endif

    output logic        busy_o,     // an accepted instruction has not finished
    output logic [ 2:0] fault_o,    // fault_e, for one cycle, about the last instruction accepted
    output logic [14:0] activity_o  // activity_t
);
  bank_set_t bank_en, bank_we;
  bank_row_t bank_addr[Banks];
  line_data_t bank_wdata[Banks], bank_rdata[Banks];
  line_mask_t bank_be[Banks];

  csram_wrapper u_wrapper (
      .fault_o     (fault_o),
      .activity_o  (activity_o),
      .bank_en_o   (bank_en),
      .bank_we_o   (bank_we),
      .bank_addr_o (bank_addr),
      .bank_wdata_o(bank_wdata),
      .bank_be_o   (bank_be),
      .bank_rdata_i(bank_rdata),
      .*
  );

  for (genvar b = 0; b < Banks; b++) begin : g_bank
    csram_bank u_bank (
        .clk_i,
        .en_i   (bank_en[b]),
        .we_i   (bank_we[b]),
        .addr_i (bank_addr[b]),
        .wdata_i(bank_wdata[b]),
        .be_i   (bank_be[b]),
        .rdata_o(bank_rdata[b])
    );
  end

  if (LineBits < 64 || LineBits > 1024 || !$onehot(LineBits)) begin : g_bad_width
    $fatal(1, "LineBits must be a power of two from 64 to 1024");
  end
  if (!$onehot(SizeBytes) || !$onehot(Banks) || BankLines < 2 || Lines > 65536) begin : g_bad_size
    $fatal(1, "SizeBytes and Banks must be powers of two: 2 lines a bank to 65536 in all");
  end
endmodule
