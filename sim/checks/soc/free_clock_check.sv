// The test build must not stop the C-SRAM's clock, or it could not show that stopping it is exact.

module free_clock_check (
    input logic clk_i,
    input logic csram_clk_i
);
  logic soc_parity_q, csram_parity_q;

  initial {soc_parity_q, csram_parity_q} = '0;
  always @(posedge csram_clk_i) csram_parity_q <= !csram_parity_q;

  always @(posedge clk_i) begin
    soc_parity_q <= !soc_parity_q;
    CsramGetsEveryEdge : assert (csram_parity_q == soc_parity_q);
  end
endmodule

bind soc_top free_clock_check u_free_clock_check (
    .clk_i,
    .csram_clk_i(u_csram.clk_i)
);
