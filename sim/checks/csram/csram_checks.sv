// Assertions that test builds bind into every C-SRAM.

module csram_checks
  import csram_pkg::*;
#(
    parameter int unsigned Ports = 1
) (
    input logic clk_i,
    input logic rst_ni,

    input obi_pkg::obi_req_t req_i,
    input logic              gnt_i,
    input logic              rvalid_i,
    input logic              busy_i,

    input obi_pkg::obi_req_t ram_req_i,
    input logic              ram_gnt_i,
    input logic              ram_rvalid_i,
    input logic        [7:0] engine_busy_i,

    input access_t granted_i[Ports],
    input access_t read1_i,
    input access_t read2_i
);
  logic outstanding, too_many;

  obi_checker #(
      .MaxOutstanding(1)
  ) u_obi (
      .outstanding_o({too_many, outstanding}),
      .*
  );

  function automatic logic banks_are_distinct();
    bank_set_t used;
    used = bank_used_by(read1_i) | bank_used_by(read2_i);
    if ((bank_used_by(read1_i) & bank_used_by(read2_i)) != '0) return 1'b0;
    for (int p = 0; p < Ports; p++) begin
      if ((used & bank_used_by(granted_i[p])) != '0) return 1'b0;
      used |= bank_used_by(granted_i[p]);
    end
    return 1'b1;
  endfunction

  function automatic int accesses();
    accesses = 32'(read1_i.valid) + 32'(read2_i.valid);
    for (int p = 0; p < Ports; p++) accesses += 32'(granted_i[p].valid);
  endfunction

  /* verilator lint_off SYNCASYNCNET */
  always_ff @(posedge clk_i) begin
    if (rst_ni) begin
      // The banks have one port each, as the macros that they are priced with do.
      OneAccessPerBank : assert (banks_are_distinct());
      // Measured regions end when busy falls, so no work may be left by then.
      IdleMeansNoWork : assert (busy_i || accesses() <= 32'(req_i.req && gnt_i));
      AnsweredInTheNextCycle : assert (rvalid_i == outstanding && !too_many);
    end
  end

  if (csram_needs_pkg::RamBytes != 0) begin : g_ram
    logic [8:0] ram_outstanding;

    obi_checker #(
        .MaxOutstanding(256)
    ) u_ram_obi (
        .req_i        (ram_req_i),
        .gnt_i        (ram_gnt_i),
        .rvalid_i     (ram_rvalid_i),
        .outstanding_o(ram_outstanding),
        .*
    );

    always_ff @(posedge clk_i) begin
      if (rst_ni) begin
        // A program's wait ends with the job, so the RAM must have seen all of it by then.
        IdleMeansRamHasAnswered :
        assert (engine_busy_i[csram_needs_pkg::RamEngine] || (!ram_req_i.req && ram_outstanding == '0))
        else $error("IdleMeansRamHasAnswered: a job has ended, and the RAM has yet to answer it");
        RequestIsInRam :
        assert (!ram_req_i.req || ram_req_i.addr - csram_needs_pkg::RamBase < csram_needs_pkg::RamBytes);
      end
    end
  end
  /* verilator lint_on SYNCASYNCNET */

  logic unused;
  assign unused = ^{ram_req_i, ram_gnt_i, ram_rvalid_i, engine_busy_i};
endmodule

bind csram_wrapper csram_checks #(
    .Ports(Ports)
) u_checks (
    .clk_i,
    .rst_ni,
    .req_i    ({req_i, we_i, be_i, addr_i, wdata_i}),
    .gnt_i    (gnt_o),
    .rvalid_i (rvalid_o),
    .busy_i   (busy_o),
    .ram_req_i(ram_request),
    .ram_gnt_i,
    .ram_rvalid_i,
    .engine_busy_i(engine_busy),
    .granted_i(granted),
    .read1_i  (read1),
    .read2_i  (read2)
);
