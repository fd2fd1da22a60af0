// The C-SRAM's wrapper under any manager that keeps OBI's rules, with banks that may hold anything.
// The assertions are those of sim/checks/csram, which binds them in.

module port_proof
  import csram_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input obi_pkg::obi_req_t             req_i,
    input line_data_t        [Banks-1:0] bank_rdata_i,

    input logic [7:0][$bits(csram_queue_pkg::request_t):0] engine_choices_i
);
  logic gnt, rvalid;
  logic [31:0] rdata;
  logic [1:0] outstanding;
  line_data_t bank_rdata[Banks];

  for (genvar b = 0; b < Banks; b++) begin : g_bank
    assign bank_rdata[b] = bank_rdata_i[b];
  end

  csram_wrapper u_wrapper (
      .clk_i,
      .rst_ni,
      .req_i       (req_i.req),
      .gnt_o       (gnt),
      .we_i        (req_i.we),
      .be_i        (req_i.be),
      .addr_i      (req_i.addr),
      .wdata_i     (req_i.wdata),
      .rvalid_o    (rvalid),
      .rdata_o     (rdata),
`ifdef CSRAM_RAM_PORT
      // The engines' stand-in asks nothing of the RAM.
      .ram_req_o   (),
      .ram_gnt_i   (1'b0),
      .ram_we_o    (),
      .ram_be_o    (),
      .ram_addr_o  (),
      .ram_wdata_o (),
      .ram_rvalid_i(1'b0),
      .ram_rdata_i ('0),
`endif
      .busy_o      (),
      .fault_o     (),
      .activity_o  (),
      .bank_en_o   (),
      .bank_we_o   (),
      .bank_addr_o (),
      .bank_wdata_o(),
      .bank_be_o   (),
      .bank_rdata_i(bank_rdata)
  );

  obi_checker #(
      .AssumeManager(1'b1)
  ) u_manager (
      .gnt_i        (gnt),
      .rvalid_i     (rvalid),
      .outstanding_o(outstanding),
      .*
  );

  logic load_granted_q;

  always_ff @(posedge clk_i) begin
    load_granted_q <= rst_ni && gnt && !req_i.we;
    if (rst_ni) begin
      assert (req_i.req || !gnt);
      assert (outstanding == 2'(rvalid));
      // Operands pass through the banks' outputs, and must not show on the bus.
      assert (load_granted_q || rdata == '0);
`ifdef CSRAM_RAM_PORT
      assert (u_wrapper.u_checks.g_ram.ram_outstanding == '0);  // the induction needs it
`endif
    end
  end
endmodule
