// Holds one engine's command, hands it over a job at a time, and gives the engine a memory port.

module csram_engine_slot
  import csram_pkg::*;
  import csram_queue_pkg::*;
  import csram_command_pkg::*;
  import csram_own_pkg::*;
#(
    parameter int unsigned Index = 0
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic        clear_i,
    input  own_values_t own_values_i,
    output logic [31:0] status_o,

    input  logic     head_valid_i,
    input  command_t head_i,
    input  logic     start_i,
    output logic     busy_o,
    output logic     conflicts_with_head_o,

    input  access_t bus_access_i,
    output logic    blocks_access_o,

    output bank_set_t   bank_wanted_o,
    input  bank_set_t   banks_taken_i,
    output access_t     granted_o,
    output word_index_t word_o,
    output line_data_t  write_data_o,
    output line_mask_t  write_mask_o,
    input  logic [63:0] bank_word_i  [Banks],

    output ram_request_t        ram_request_o,
    input  logic                ram_granted_i,
    input  logic                ram_rvalid_i,
    input  logic         [31:0] ram_rdata_i
);
  job_t job_q;
  logic [15:0] jobs_q;
  word_t dest_stride_q, source_stride_q;
  stride_t ram_stride_q;
  logic dest_descends_q, source_descends_q;
  range_t dest_q, source_q;
  logic done;

  function automatic line_t line_of(word_t word);
    return line_t'(32'(word) / Words);
  endfunction

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) busy_o <= 1'b0;
    else if (start_i) busy_o <= 1'b1;
    else if (done && jobs_q == 16'd1) busy_o <= 1'b0;
  end

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      job_q <= '{
          opcode: head_i.traits.operation,
          immediate: head_i.immediate,
          dest: word_t'(position_of(head_i.line[Dest], head_i.offset[Dest], StepWord)),
          source: word_t'(position_of(head_i.line[Source1], head_i.offset[Source1], StepWord)),
          dest_bytes: head_i.dest_bytes,
          source_bytes: head_i.source_bytes
      };
      jobs_q <= head_i.loop[0].count;
      dest_stride_q <= word_t'($signed(head_i.loop[0].stride[Dest]));
      source_stride_q <= word_t'($signed(head_i.loop[0].stride[Source1]));
      ram_stride_q <= head_i.traits.uses_ram ? head_i.loop[0].stride[Source2] : '0;
      dest_descends_q <= head_i.loop[0].stride[Dest][16];
      source_descends_q <= head_i.loop[0].stride[Source1][16];
      dest_q <= head_i.footprint.dest;
      source_q <= head_i.footprint.source1;
    end else if (done && jobs_q != 16'd1) begin
      jobs_q <= jobs_q - 1'b1;
      job_q.dest <= job_q.dest + dest_stride_q;
      job_q.source <= job_q.source + source_stride_q;
      if (Index == csram_needs_pkg::RamEngine) job_q.immediate <= job_q.immediate + 32'(ram_stride_q);
    end
  end

  // On the way up, finished jobs' lines are free again, so the CPU or another unit can follow closely.
  footprint_t footprint;

  always_comb begin
    footprint = 'x;
    conflicts_with_head_o = 1'b0;
    blocks_access_o = 1'b0;
    if (busy_o) begin
      footprint.dest = '{dest_q.valid, dest_descends_q ? dest_q.first : line_of(job_q.dest), dest_q.last};
      footprint.source1 = '{source_q.valid, source_descends_q ? source_q.first : line_of(job_q.source), source_q.last};
      footprint.source2 = '0;
      conflicts_with_head_o = head_valid_i && conflict(footprint, head_i.footprint);
      blocks_access_o = blocks(footprint, bus_access_i.write, bus_access_i.line);
    end
  end

  request_t request;
  logic reading_q, rvalid_q;
  bank_t read_bank_q;
  logic [63:0] rdata_q;

  access_t wanted;

  assign wanted = '{request.valid, request.write, line_of(request.word)};
  assign word_o = word_index_t'(32'(request.word) % Words);
  assign bank_wanted_o = bank_used_by(wanted);
  assign granted_o = '{(bank_wanted_o & ~banks_taken_i) != '0, wanted.write, wanted.line};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {reading_q, rvalid_q} <= '0;
    else {reading_q, rvalid_q} <= {granted_o.valid && !granted_o.write, reading_q};
  end

  // The register keeps a bank's read time out of the engine's paths. It holds each word until the
  // next arrives, and forgets the last one when the job ends.
  always_ff @(posedge clk_i) begin
    if (wanted.valid) read_bank_q <= bank_of(wanted.line);
    if (reading_q) rdata_q <= bank_word_i[read_bank_q];
    else if (done) rdata_q <= '0;
  end

  csram_engine #(
      .Index(Index)
  ) u_engine (
      .clk_i,
      .rst_ni,
      .valid_i  (busy_o),
      .job_i    (job_q),
      .done_o   (done),
      .request_o(request),
      .wdata_o  (write_data_o),
      .wmask_o  (write_mask_o),
      .granted_i(granted_o.valid),
      .rvalid_i (rvalid_q),
      .rdata_i  (rdata_q),
      .clears_i       (clear_i),
      .engine_status_o(status_o),
      .to_ram_o       (ram_request_o),
      .*
  );

  logic unused;
  assign unused = ^{head_i, bus_access_i.valid};
endmodule
