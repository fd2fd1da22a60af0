// Shares the RAM's data port between the core and the C-SRAM's engine that uses the RAM.
//
// The engine gets each cycle in which the core's bus takes no request, for any address. So the core
// never waits for it, and the core's address, which comes late, steers nothing here.

module soc_ram_arbiter
  import obi_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic     core_has_bus_i,
    input  obi_req_t core_i,  // a request only with core_has_bus_i
    output logic     core_rvalid_o,

    input  obi_req_t engine_i,
    output logic     engine_gnt_o,
    output logic     engine_rvalid_o,

    // The RAM takes every request, and answers in the next cycle.
    output obi_req_t ram_o,
    input  logic     ram_rvalid_i
);
  assign engine_gnt_o = engine_i.req && !core_has_bus_i;
  assign core_rvalid_o = ram_rvalid_i && !engine_rvalid_o;

  always_comb begin
    ram_o = core_has_bus_i ? core_i : engine_i;
    ram_o.req = core_i.req || engine_gnt_o;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) engine_rvalid_o <= 1'b0;
    else engine_rvalid_o <= engine_gnt_o;
  end
endmodule
