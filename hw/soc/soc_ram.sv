// Zero-wait RAM with a port for fetches and a port for data. Both grant every request.

module soc_ram #(
    parameter  int unsigned SizeBytes = 1 << 20,
    localparam int unsigned AddrBits  = $clog2(SizeBytes)
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic                fetch_req_i,
    input  logic [AddrBits-1:2] fetch_addr_i,
    output logic                fetch_rvalid_o,
    output logic [        31:0] fetch_rdata_o,

    input  logic                req_i,
    input  logic                we_i,
    input  logic [         3:0] be_i,
    input  logic [AddrBits-1:2] addr_i,
    input  logic [        31:0] wdata_i,
    output logic                rvalid_o,
    output logic [        31:0] rdata_o
);
  logic [31:0] mem[SizeBytes/4];

  always_ff @(posedge clk_i) begin
    if (fetch_req_i) fetch_rdata_o <= mem[fetch_addr_i];
    if (req_i && !we_i) rdata_o <= mem[addr_i];
    if (req_i && we_i) begin
      for (int i = 0; i < 4; i++) if (be_i[i]) mem[addr_i][8*i+:8] <= wdata_i[8*i+:8];
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {fetch_rvalid_o, rvalid_o} <= '0;
    else {fetch_rvalid_o, rvalid_o} <= {fetch_req_i, req_i};
  end
endmodule
