// Gathers the core's inner signals in the layout of sim/harness/core_view.h.

module core_view;
  `define CORE u_soc.u_cpu.u_core.core_i

  logic [31:0] view[6]  /*verilator public_flat_rd*/;
  logic writes_result, writes_loaded;

  always_comb begin
    if ((u_soc.data_req.req && !u_soc.data_rsp.gnt) || !`CORE.lsu_ready_wb) view[0] = 0;
    else if (!`CORE.ex_ready) view[0] = 1;
    else if (`CORE.id_stage_i.misaligned_stall) view[0] = 2;
    else if (`CORE.is_decoding && `CORE.id_stage_i.load_stall) view[0] = 3;
    else view[0] = 4;
  end

  // A CSR is read in its first cycle. Other results are final in their last.
  assign writes_result = `CORE.regfile_alu_we_fw && (`CORE.ex_valid || `CORE.csr_access_ex);
  assign writes_loaded = `CORE.regfile_we_wb && `CORE.lsu_ready_wb && !`CORE.data_misaligned_ex;

  assign view[1] = 32'(u_soc.fetch_req.req);
  assign view[2] = writes_result ? 32'(`CORE.regfile_alu_waddr_fw) : 0;
  assign view[3] = `CORE.regfile_alu_wdata_fw;
  assign view[4] = writes_loaded ? 32'(`CORE.regfile_waddr_fw_wb_o) : 0;
  assign view[5] = `CORE.regfile_wdata;

  `undef CORE
endmodule

bind sim_top core_view u_core_view ();
