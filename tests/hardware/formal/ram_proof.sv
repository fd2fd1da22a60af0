// The RAM that synthesis builds from macros reads and writes as a plain memory of words does.

// A small macro, with the toy technology's pins. Its output holds what it read last.
module SMALL_MACRO (
    input  logic        CK, EN, RD, WR, TEST,
    input  logic        ADDR,
    input  logic [63:0] DI, MASK,
    output logic [63:0] DO
);
  logic [1:0][63:0] lines_q;

  always_ff @(posedge CK) begin
    if (EN && RD) DO <= lines_q[ADDR];
    if (EN && WR) lines_q[ADDR] <= lines_q[ADDR] & ~MASK | DI & MASK;
  end
endmodule

module ram_proof (
    input logic        clk_i,
    input logic        rst_ni,
    input logic        fetch_req_i,
    input logic [31:0] fetch_addr_i,
    input logic        req_i,
    input logic        we_i,
    input logic [ 3:0] be_i,
    input logic [31:0] addr_i,
    input logic [31:0] wdata_i
);
  logic fetch_rvalid_o, rvalid_o;
  logic [31:0] fetch_rdata_o, rdata_o;

  soc_ram u_ram (.*);

  // Two rows of each.
  logic [7:0][31:0] code, data, written, written_q;
  logic [31:0] fetched_q, read_q, last_fetch_q;
  logic started_q, has_fetched_q, fetching_q, reading_q, requested_q, code_is_read;

  assign code = {u_ram.u_code.g_row[1].g_column[0].u_macro.lines_q, u_ram.u_code.g_row[0].g_column[0].u_macro.lines_q};
  assign data = {u_ram.u_data.g_row[1].g_column[0].u_macro.lines_q, u_ram.u_data.g_row[0].g_column[0].u_macro.lines_q};
  assign code_is_read = u_ram.u_code.g_row[0].enable || u_ram.u_code.g_row[1].enable;

  always_comb begin
    written = data;
    for (int i = 0; i < 4; i++) begin
      if (req_i && we_i && be_i[i]) written[addr_i[4:2]][8*i+:8] = wdata_i[8*i+:8];
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {started_q, has_fetched_q, fetching_q, reading_q, requested_q} <= '0;
    else begin
      {started_q, has_fetched_q} <= {1'b1, has_fetched_q || fetch_req_i};
      {fetching_q, reading_q, requested_q} <= {fetch_req_i, req_i && !we_i, req_i};
    end
  end

  always_ff @(posedge clk_i) begin
    fetched_q <= fetch_addr_i[31:20] == 12'h800 ? code[fetch_addr_i[4:2]] : '0;
    read_q <= data[addr_i[4:2]];
    written_q <= written;
    if (fetch_req_i) last_fetch_q <= fetch_addr_i;

    if (rst_ni) begin
      assert (fetch_rvalid_o == fetching_q);
      assert (rvalid_o == requested_q);
      assert (!fetching_q || fetch_rdata_o == fetched_q);
      assert (!reading_q || rdata_o == read_q);
      assert (!started_q || data == written_q);
      // What the energy model assumes: only a fetch from another line reads a macro.
      assert (code_is_read == (fetch_req_i && !(has_fetched_q && fetch_addr_i[4:3] == last_fetch_q[4:3])));
    end
  end
endmodule
