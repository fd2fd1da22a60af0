// With the plusarg +ram_port.file=PATH, writes a line for each transfer between an engine and the
// RAM: its cycle, address, direction, byte enables and word. The core's bus shows none of them.

module ram_port_recorder
  import obi_pkg::*;
(
    input logic            clk_i,
    input logic            rst_ni,
    input obi_req_t        req_i,
    input logic            rvalid_i,  // always in the cycle after the grant
    input logic     [31:0] rdata_i
);
  string path;
  int file;
  initial begin
    file = 0;
    if ($value$plusargs("ram_port.file=%s", path)) file = $fopen(path, "w");
  end

  int unsigned cycle_q;
  obi_req_t req_q;

  always_ff @(posedge clk_i) begin
    cycle_q <= rst_ni ? cycle_q + 1 : 0;
    req_q   <= req_i;
    if (rst_ni && rvalid_i && req_q.req && file != 0) begin
      $fdisplay(file, cycle_q,, req_q.addr,, req_q.we,, req_q.be,, req_q.we ? req_q.wdata : rdata_i);
      $fflush(file);
    end
  end
endmodule

bind soc_top ram_port_recorder u_ram_port_recorder (
    .clk_i,
    .rst_ni,
    .req_i   (engine_req),
    .rvalid_i(engine_rvalid),
    .rdata_i (ram_rdata)
);
