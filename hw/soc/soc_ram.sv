// Zero-wait RAM with a port for fetches and a port for data. Both take every request. Synthesis
// builds it from SRAM macros instead: see synth/ram.sv.j2.

module soc_ram
  import soc_config_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // Code runs from RAM alone. The core prefetches past its last instruction, so a fetch from
    // elsewhere cannot be a fault yet: it reads as zero, which traps if it is ever executed.
    input  logic        fetch_req_i,
    input  logic [31:0] fetch_addr_i,
    output logic        fetch_rvalid_o,
    output logic [31:0] fetch_rdata_o,

    input  logic        req_i,
    input  logic        we_i,
    input  logic [ 3:0] be_i,
    input  logic [31:0] addr_i,
    input  logic [31:0] wdata_i,
    output logic        rvalid_o,
    output logic [31:0] rdata_o
);
  localparam int unsigned AddrBits = $clog2(RamBytes);

  logic [31:0] mem[RamBytes/4];
  logic [AddrBits-1:2] fetch_word, word;

  assign fetch_word = fetch_addr_i[AddrBits-1:2];
  assign word = addr_i[AddrBits-1:2];

  always_ff @(posedge clk_i) begin
    if (fetch_req_i) fetch_rdata_o <= in_range(fetch_addr_i, RamBase, RamBytes) ? mem[fetch_word] : '0;
    if (req_i && !we_i) rdata_o <= mem[word];
    if (req_i && we_i) begin
      for (int i = 0; i < 4; i++) if (be_i[i]) mem[word][8*i+:8] <= wdata_i[8*i+:8];
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {fetch_rvalid_o, rvalid_o} <= '0;
    else {fetch_rvalid_o, rvalid_o} <= {fetch_req_i, req_i};
  end

  // For the energy model: how many low address bits span the step from the last fetch to this one.
  logic [31:0] last_fetch_q;
  logic [ 5:0] fetch_step_bits;

  always_ff @(posedge clk_i) if (fetch_req_i) last_fetch_q <= fetch_addr_i;
  assign fetch_step_bits = 6'($clog2({1'b0, fetch_addr_i ^ last_fetch_q} + 33'd1));

  logic unused;
  assign unused = ^{addr_i, fetch_step_bits};
endmodule
