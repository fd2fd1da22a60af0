// Stands in for the engines in proofs: while it has a job, it may ask for anything and end at any time.

module csram_engine
  import csram_pkg::*;
  import csram_queue_pkg::*;
  import csram_own_pkg::*;
#(
    parameter int unsigned Index = 0
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic        clears_i,
    input  own_values_t own_values_i,
    output logic [31:0] engine_status_o,

    input  logic valid_i,
    input  job_t job_i,
    output logic done_o,

    output request_t          request_o,
    output line_data_t        wdata_o,
    output line_mask_t        wmask_o,
    input  logic              granted_i,
    input  logic              rvalid_i,
    input  logic       [63:0] rdata_i,

    output ram_request_t        to_ram_o,
    input  logic                ram_granted_i,
    input  logic                ram_rvalid_i,
    input  logic         [31:0] ram_rdata_i
);
  assign {done_o, request_o} = valid_i ? port_proof.engine_choices_i[Index] : '0;
  assign {wdata_o, wmask_o, engine_status_o, to_ram_o} = '0;
endmodule
