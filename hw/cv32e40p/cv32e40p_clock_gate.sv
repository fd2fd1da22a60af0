// The clock gate that CV32E40P leaves to its integrator. The core stops its clock only while it
// sleeps, and nothing in this SoC wakes it, so the gate is a wire.

module cv32e40p_clock_gate (
    input  logic clk_i,
    input  logic en_i,
    input  logic scan_cg_en_i,
    output logic clk_o
);
  assign clk_o = clk_i;

  logic unused;
  assign unused = en_i ^ scan_cg_en_i;
endmodule
