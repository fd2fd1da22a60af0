// The OBI port: sends loads and stores straight to a bank, and window accesses to the decoder.
// Every granted transaction is answered in the next cycle.

module csram_port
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

    // Instructions
    input  logic         decode_ready_i,
    input  logic         busy_i,
    output logic         accept_o,
    output logic         whole_store_o,
    output instruction_t instruction_o,

    // Each engine's status, and whether an instruction already accepted may yet change it
    input logic [7:0]       status_stale_i,
    input logic [7:0][31:0] status_i,

    // Loads and stores. access_blocked_i covers hazards and the bank that is being written.
    output access_t     access_o,
    input  logic        access_blocked_i,
    output word_index_t access_word_o,
    output line_data_t  access_data_o,
    output line_mask_t  access_mask_o,
    input  logic [63:0] bank_word_i     [Banks]
);
  localparam int unsigned OffsetBits = $clog2(LineBytes);

  logic in_window, waits_for_idle;
  logic [OffsetBits-3:0] word;
  logic [7:0] status_wanted, status_granted, status_q;

  assign in_window = addr_i[31:29] == 3'b101;
  assign word = addr_i[OffsetBits-1:2];

  assign instruction_o = {addr_i[28:2], wdata_i};
  assign whole_store_o = we_i && be_i == 4'b1111 && addr_i[1:0] == 2'b00;
  assign waits_for_idle = busy_i && (instruction_o.opcode == csram_isa_pkg::OpSync ||
                                     csram_own_pkg::clears_state(instruction_o.opcode));
  assign accept_o = req_i && in_window && status_wanted == '0 && decode_ready_i && !waits_for_idle;

  assign status_wanted = !we_i && be_i == 4'b1111 ? csram_own_pkg::status_at(addr_i) : '0;
  assign status_granted = req_i ? status_wanted & ~status_stale_i : '0;

  assign access_o = '{valid: req_i && !in_window, write: we_i, line: addr_i[OffsetBits+:$bits(line_t)]};
  assign access_word_o = word_index_t'(word >> 1);
  assign access_data_o = {Lanes32{wdata_i}};

  always_comb begin
    access_mask_o = '0;
    if (access_o.valid) access_mask_o[4*word+:4] = be_i;
  end

  assign gnt_o = accept_o || status_granted != '0 || (access_o.valid && !access_blocked_i);

  logic loading_q, upper_half_q;
  bank_t bank_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rvalid_o  <= 1'b0;
      loading_q <= 1'b0;
      status_q  <= '0;
    end else begin
      rvalid_o  <= gnt_o;
      loading_q <= gnt_o && !in_window && !we_i;
      status_q  <= status_granted;
    end
  end

  always_ff @(posedge clk_i) begin
    if (access_o.valid) begin
      bank_q <= bank_of(access_o.line);
      upper_half_q <= word[0];
    end
  end

  // Zero unless it answers a load, so that the ALU's operands never show on the bus.
  always_comb begin
    rdata_o = '0;
    if (loading_q) rdata_o = bank_word_i[bank_q][32*upper_half_q+:32];
    for (int e = 0; e < 8; e++) if (status_q[e]) rdata_o |= status_i[e];
  end
endmodule
