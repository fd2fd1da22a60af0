// Unpacks four values a step with lowpack's reader, and passes those below the bound to its writer.
// The status counts every value that has been kept since reset.

module csram_engine_sift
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
    input  logic       [63:0] rdata_i,

    input  logic [15:0] sift_bound_i,
    output logic [31:0] status_o
);
  logic has_step, has_room, takes, puts, full, drained, quiet, exhausted, staged;
  logic [63:0] window;
  logic [3:0] whole_q;  // the values that the source had all the bits of
  four_lanes_t values_q, kept;
  up_to_16_t bits, nibbles, fitting;
  logic [2:0] kept_count;
  request_t read, write;

  assign bits = job_i.immediate[4:0];
  assign staged = whole_q[0];
  assign puts = staged && has_room && !full;
  assign takes = has_step && (puts || !staged);
  assign request_o = write.valid ? write : read;
  assign done_o = drained && quiet;

  csram_lowpack_reader u_reader (
      .done_i     (done_o),
      .stop_i     (full),
      .quiet_o    (quiet),
      .request_o  (read),
      .granted_i  (granted_i && !write.valid),
      .step_i     (bits),
      .ready_o    (has_step),
      .nibbles_o  (nibbles),
      .window_o   (window),
      .exhausted_o(exhausted),
      .take_i     (takes),
      .*
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {whole_q, values_q} <= '0;
    else if (done_o) {whole_q, values_q} <= '0;
    else if (takes) begin
      values_q <= spread(window, bits);
      for (int i = 0; i < 4; i++) whole_q[i] <= 7'(i + 1) * 7'(bits) <= {nibbles, 2'b00};
    end else if (puts) whole_q <= '0;
  end

  // From the last value to the first, each that is kept pushes the others up a lane.
  always_comb begin
    {kept, kept_count} = 'x;
    if (valid_i) begin
      {kept, kept_count} = '0;
      for (int i = 3; i >= 0; i--) begin
        if (whole_q[i] && values_q[i] < sift_bound_i) begin
          kept = {kept[2:0], values_q[i]};
          kept_count += 1'b1;
        end
      end
    end
  end

  csram_lowpack_writer #(
      .GrainBits(16)
  ) u_writer (
      .done_i   (done_o),
      .closed_i (exhausted && !staged),
      .full_o   (full),
      .drained_o(drained),
      .request_o(write),
      .granted_i(granted_i && write.valid),
      .ready_o  (has_room),
      .put_i    (puts),
      .data_i   (kept),
      .grains_i (5'(kept_count)),
      .fitting_o(fitting),
      .*
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) status_o <= '0;
    else if (puts) status_o <= status_o + 32'(fitting);
  end
endmodule
