// The unmodified CV32E40P with OBI structs for ports, and no interrupts or debugger.

module cpu
  import obi_pkg::*;
#(
    parameter bit CoreV = 1'b0  // the CORE-V extensions: packed SIMD, hardware loops and more
) (
    input logic        clk_i,
    input logic        rst_ni,
    input logic [31:0] boot_addr_i,

    output obi_req_t fetch_req_o,
    input  obi_rsp_t fetch_rsp_i,
    output obi_req_t data_req_o,
    input  obi_rsp_t data_rsp_i,

    output logic sleeping_o
);
  logic fetch_req, data_req, data_we;
  logic [3:0] data_be;
  logic [31:0] fetch_addr, data_addr, data_wdata;
  logic [8:0] unused;

  cv32e40p_top #(
      .COREV_PULP(int'(CoreV))
  ) u_core (
      .clk_i,
      .rst_ni,
      .pulp_clock_en_i    (1'b0),
      .scan_cg_en_i       (1'b0),
      .boot_addr_i,
      // Unmapped, so that a trap ends the run unless the program has set its own handler.
      .mtvec_addr_i       ('0),
      .dm_halt_addr_i     ('0),
      .hart_id_i          ('0),
      .dm_exception_addr_i('0),
      .instr_req_o        (fetch_req),
      .instr_gnt_i        (fetch_rsp_i.gnt),
      .instr_rvalid_i     (fetch_rsp_i.rvalid),
      .instr_addr_o       (fetch_addr),
      .instr_rdata_i      (fetch_rsp_i.rdata),
      .data_req_o         (data_req),
      .data_gnt_i         (data_rsp_i.gnt),
      .data_rvalid_i      (data_rsp_i.rvalid),
      .data_we_o          (data_we),
      .data_be_o          (data_be),
      .data_addr_o        (data_addr),
      .data_wdata_o       (data_wdata),
      .data_rdata_i       (data_rsp_i.rdata),
      .irq_i              ('0),
      .irq_ack_o          (unused[0]),
      .irq_id_o           (unused[5:1]),
      .debug_req_i        (1'b0),
      .debug_havereset_o  (unused[6]),
      .debug_running_o    (unused[7]),
      .debug_halted_o     (unused[8]),
      .fetch_enable_i     (1'b1),
      .core_sleep_o       (sleeping_o)
  );

  assign fetch_req_o = '{req: fetch_req, we: 1'b0, be: 4'hF, addr: fetch_addr, wdata: '0};
  assign data_req_o  = '{req: data_req, we: data_we, be: data_be, addr: data_addr, wdata: data_wdata};
endmodule
