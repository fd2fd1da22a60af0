// Answers every access that is for neither memory, and passes it to the host: the console, exit,
// marker and random-word registers, or an unmapped address, which the host reports as a fault.

module soc_peripherals
  import soc_config_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        req_i,
    output logic        gnt_o,
    input  logic [31:0] addr_i,
    output logic        rvalid_o,
    output logic [31:0] rdata_o,

    input logic csram_busy_i,

    output logic        host_access_o,
    input  logic [31:0] host_random_i
);
  // Work that the C-SRAM still has in hand belongs before these markers.
  logic needs_idle;
  assign needs_idle = addr_i inside {RegExit, RegRegionBegin, RegRegionEnd};

  assign gnt_o = req_i && !(needs_idle && csram_busy_i);
  assign host_access_o = gnt_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) rvalid_o <= 1'b0;
    else rvalid_o <= gnt_o;
  end

  always_ff @(posedge clk_i) begin
    if (gnt_o) rdata_o <= addr_i == RegRandom ? host_random_i : '0;
  end
endmodule
