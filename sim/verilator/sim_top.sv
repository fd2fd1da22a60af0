// The SoC as the harness sees it. Outputs describe the cycle that the next clock edge will end.

module sim_top
  import obi_pkg::*;
(
    input logic        clk_i,
    input logic        csram_clk_i,  // reaches the C-SRAM as CSRAM_CLOCK: see verilator.core
    input logic        rst_ni,
    input logic [31:0] boot_addr_i,
    input logic [31:0] random_i,
    input logic        halts_i,

    output logic        retires_o,  // an instruction leaves the decode stage; it cannot trap now
    output logic [31:0] pc_o,       // of the instruction in the decode stage
    output logic [31:0] stack_pointer_o,

    output logic        fetches_o,
    output logic [31:0] fetch_addr_o,

    // The core's end of the data bus
    output logic        data_granted_o,
    output logic        data_we_o,
    output logic [31:0] data_addr_o,
    output logic [31:0] data_wdata_o,
    output logic [ 3:0] data_be_o,
    output logic        data_answered_o,
    output logic [31:0] data_rdata_o,

    // The far end of the stage, from which the C-SRAM or the host takes a request
    output logic        device_granted_o,
    output logic        device_is_host_o,
    output logic        device_we_o,
    output logic [31:0] device_addr_o,
    output logic [31:0] device_wdata_o,

    output logic        csram_active_o,
    output logic        csram_busy_o,
    output logic [14:0] csram_activity_o,
    output logic [ 2:0] csram_fault_o,

    // The core's rare events, with one flag for them all.
    output logic        alarm_o,
    output logic        sleeping_o,
    output logic        traps_o,
    output logic [ 5:0] trap_cause_o,
    output logic [31:0] trap_vector_o,
    output logic [ 7:2] trap_vector_dropped_o  // bits written to mtvec, which the core does not keep
);
  obi_req_t data, device;

  // All that follows from an input would be evaluated again at each edge.
  logic [31:0] boot_addr_q;
  logic halts_q;
  always_ff @(posedge clk_i) {boot_addr_q, halts_q} <= {boot_addr_i, halts_i};

  soc_top u_soc (
      .boot_addr_i  (boot_addr_q),
      .host_access_o(device_is_host_o),
      .device_o     (device),
      .host_random_i(random_i),
      .host_halts_i (halts_q),
      .*
  );

  assign csram_active_o = u_soc.csram_req || csram_busy_o;

  assign fetches_o = u_soc.fetch_req.req;
  assign fetch_addr_o = u_soc.fetch_req.addr;

  assign data = u_soc.data_req;
  assign data_granted_o = u_soc.data_rsp.gnt;
  assign data_we_o = data.we;
  assign data_addr_o = data.addr;
  assign data_wdata_o = data.wdata;
  assign data_be_o = data.be;
  assign data_answered_o = u_soc.data_rsp.rvalid;
  assign data_rdata_o = u_soc.data_rsp.rdata;

  assign device_granted_o = u_soc.csram_rsp.gnt || device_is_host_o;
  assign device_we_o = device.we;
  assign device_addr_o = device.addr;
  assign device_wdata_o = device.wdata;

  assign retires_o = u_soc.u_cpu.u_core.core_i.id_stage_i.minstret;
  assign pc_o = u_soc.u_cpu.u_core.core_i.pc_id;
  assign stack_pointer_o = u_soc.u_cpu.u_core.core_i.id_stage_i.register_file_i.mem[2];
  assign traps_o = u_soc.u_cpu.u_core.core_i.csr_save_cause;
  assign trap_cause_o = u_soc.u_cpu.u_core.core_i.csr_cause;
  assign trap_vector_o = {u_soc.u_cpu.u_core.core_i.mtvec, 8'h00};
  assign alarm_o = traps_o || sleeping_o;

  `define CSRS u_soc.u_cpu.u_core.core_i.cs_registers_i
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) trap_vector_dropped_o <= '0;
    else if (`CSRS.csr_addr_i == cv32e40p_pkg::CSR_MTVEC) begin
      unique case (`CSRS.csr_op_i)
        cv32e40p_pkg::CSR_OP_WRITE: trap_vector_dropped_o <= `CSRS.csr_wdata_i[7:2];
        cv32e40p_pkg::CSR_OP_SET: trap_vector_dropped_o <= trap_vector_dropped_o | `CSRS.csr_wdata_i[7:2];
        cv32e40p_pkg::CSR_OP_CLEAR: trap_vector_dropped_o <= trap_vector_dropped_o & ~`CSRS.csr_wdata_i[7:2];
        default: ;
      endcase
    end
  end
  `undef CSRS

  logic unused;
  assign unused = ^{data.req, device, csram_clk_i};
endmodule
