// Moves four lanes a step from the reader, through one register, to the writer. A step takes 16
// nibbles and gives `bits` of them, or the other way round.

module csram_engine_lowpack
  import csram_pkg::*;
  import csram_queue_pkg::*;
  import csram_lowpack_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic valid_i,
    input  job_t job_i,
    output logic done_o,

    output request_t          request_o,
    output line_data_t        wdata_o,
    output line_mask_t        wmask_o,
    input  logic              granted_i,
    input  logic              rvalid_i,
    input  logic       [63:0] rdata_i
);
  logic packs, has_step, has_room, takes, puts, full, drained, quiet, exhausted, staged_q;
  logic [63:0] window, step_q;
  up_to_16_t bits, nibbles, fitting;
  request_t read, write;

  assign packs = job_i.opcode == csram_isa_pkg::OpPacklow16;
  assign bits = job_i.immediate[4:0];
  assign puts = staged_q && has_room && !full;
  assign takes = has_step && (puts || !staged_q);
  assign request_o = write.valid ? write : read;
  assign done_o = drained && quiet;

  csram_lowpack_reader u_reader (
      .done_i     (done_o),
      .stop_i     (full),
      .quiet_o    (quiet),
      .request_o  (read),
      .granted_i  (granted_i && !write.valid),
      .step_i     (packs ? 5'd16 : bits),
      .ready_o    (has_step),
      .nibbles_o  (nibbles),
      .window_o   (window),
      .exhausted_o(exhausted),
      .take_i     (takes),
      .*
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {staged_q, step_q} <= '0;
    else if (done_o) {staged_q, step_q} <= '0;
    else if (takes) {staged_q, step_q} <= {1'b1, packs ? gathered(window, bits) : spread(window, bits)};
    else if (puts) staged_q <= 1'b0;
  end

  csram_lowpack_writer u_writer (
      .done_i   (done_o),
      .closed_i (1'b0),
      .full_o   (full),
      .drained_o(drained),
      .request_o(write),
      .granted_i(granted_i && write.valid),
      .ready_o  (has_room),
      .put_i    (puts),
      .data_i   (step_q),
      .grains_i (packs ? bits : 5'd16),
      .fitting_o(fitting),
      .*
  );

  logic unused;
  assign unused = ^{nibbles, exhausted, fitting};
endmodule
