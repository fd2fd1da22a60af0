// The C-SRAM alone, with its internal register and bank count in view.

module testbench
  import csram_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        req_i,
    output logic        gnt_o,
    input  logic        we_i,
    input  logic [ 3:0] be_i,
    input  logic [31:0] addr_i,
    input  logic [31:0] wdata_i,
    output logic        rvalid_o,
    output logic [31:0] rdata_o,

    output logic        ram_req_o,
    input  logic        ram_gnt_i,
    output logic        ram_we_o,
    output logic [ 3:0] ram_be_o,
    output logic [31:0] ram_addr_o,
    output logic [31:0] ram_wdata_o,
    input  logic        ram_rvalid_i,
    input  logic [31:0] ram_rdata_i,

    output logic        busy_o,
    output logic [ 2:0] fault_o,
    output logic [14:0] activity_o,

    output line_data_t        register_o,
    output logic       [31:0] banks_o,
    output logic       [31:0] size_bytes_o
);
  csram u_csram (.*);

`ifndef CSRAM_RAM_PORT
  assign {ram_req_o, ram_we_o, ram_be_o, ram_addr_o, ram_wdata_o} = '0;

  logic unused;
  assign unused = ^{ram_gnt_i, ram_rvalid_i, ram_rdata_i};
`endif

  assign banks_o = Banks;
  assign size_bytes_o = SizeBytes;

  if (csram_config_pkg::HasAlu) begin : g_register
    assign register_o = u_csram.u_wrapper.g_pipeline.u_datapath.register_q;
  end else begin : g_no_register
    assign register_o = '0;
  end
endmodule
