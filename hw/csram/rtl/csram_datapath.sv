// Stages 2 to 5 of the pipeline: read, execute, accumulate and write, with the internal register.
// Wide logic sits under its stage's valid bit, which saves both power and simulation time.

module csram_datapath
  import csram_pkg::*;
  import csram_lanes_pkg::*;
  import csram_command_pkg::*;
  import csram_own_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic        clear_i,
    input own_values_t own_values_i,

    input logic   issued_i,
    input uop_t   uop_i,
    input fetch_t fetch1_i,
    input fetch_t fetch2_i,

    output in_flight_t in_flight_o,
    output logic       unit_occupied_o,

    input  line_data_t bank_rdata_i[Banks],
    output access_t    write_o,
    output line_data_t write_data_o,
    output line_mask_t write_mask_o
);
  typedef struct packed {
    logic [3:0]  unit;
    opcode_t     operation;
    logic [31:0] immediate;
    logic        forward1;
    logic        forward2;
    logic        lane_source;
    lane_t       lane;
    width_e      width;
  } control_t;

  result_tag_t [(ExtraStages > 0 ? ExtraStages : 1):1] deep_q;
  result_tag_t read_q, execute_q, accumulate_q, write_q;
  line_data_t operand1_q, operand2_q, alu_result_q, result, register_q, write_data_q;

  assign in_flight_o = '{deep_q, read_q, execute_q, accumulate_q, write_q};

  // ---------------------------------------------------------------- Result tags
  // A tag reaches the execute stage in its unit's last cycle. A slow operation's waits in the read
  // stage while its unit works on steady operands. A pipelined one's starts further back instead.

  result_tag_t issuing;
  logic [2:0] extra_cycles_q;
  logic reading_q, executing_q;  // where the operands are

  assign unit_occupied_o = extra_cycles_q != '0;
  assign issuing = '{
          valid: 1'b1,
          to_register: uop_i.mode.dest,
          to_line: writes_line(uop_i),
          line: uop_i.dest,
          one_lane: uop_i.traits.lane_dest,
          lane: uop_i.dest_lane,
          accumulates: uop_i.traits.accumulates,
          from_zero: uop_i.from_zero,
          width: uop_i.traits.width,
          lane_sum: uop_i.traits.lane_sum,
          unit: uop_i.traits.unit
      };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {deep_q, read_q, execute_q, accumulate_q, write_q} <= '0;
      extra_cycles_q <= '0;
      {reading_q, executing_q} <= '0;
    end else if (issued_i || any_deeper(in_flight_o, '0) || read_q.valid || execute_q.valid ||
                 accumulate_q.valid || write_q.valid) begin
      if (ExtraStages > 0) deep_q <= deep_q >> $bits(result_tag_t);
      for (int s = 1; s < ExtraStages + 1; s++)
        if (issued_i && uop_i.traits.extra_stages == 3'(s)) deep_q[s] <= issuing;

      if (issued_i && uop_i.traits.extra_stages == '0) begin
        read_q <= issuing;
        extra_cycles_q <= uop_i.traits.extra_cycles;
      end else if (unit_occupied_o) extra_cycles_q <= extra_cycles_q - 1'b1;
      else if (ExtraStages > 0) read_q <= deep_q[1];
      else read_q.valid <= 1'b0;

      reading_q <= issued_i || unit_occupied_o;
      executing_q <= reading_q;
      execute_q <= read_q;
      execute_q.valid <= read_q.valid && !unit_occupied_o;
      accumulate_q <= execute_q;
      write_q <= accumulate_q;
      write_q.valid <= accumulate_q.valid && accumulate_q.to_line;
    end
  end

  // ---------------------------------------------------------------- Read

  fetch_t fetch1_q, fetch2_q;
  control_t read_control_q, control_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      fetch1_q <= '{FromNowhere, '0};
      fetch2_q <= '{FromNowhere, '0};
    end else begin
      fetch1_q <= fetch1_i;
      fetch2_q <= fetch2_i;
    end
  end

  function automatic logic loads(origin_e origin);
    return origin != FromNowhere && origin != FromExecute;
  endfunction

  function automatic line_data_t fetched(fetch_t fetch);
    case (fetch.origin)
      FromRegister: return register_q;
      FromAccumulate: return result;
      FromWrite: return write_data_q;
      default: return bank_rdata_i[fetch.bank];
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    if (issued_i) begin
      read_control_q <= '{
          unit: uop_i.traits.unit,
          operation: uop_i.traits.operation,
          immediate: uop_i.immediate,
          forward1: fetch1_i.origin == FromExecute,
          forward2: fetch2_i.origin == FromExecute,
          lane_source: uop_i.traits.lane_source,
          lane: uop_i.source2_lane,
          width: uop_i.traits.width
      };
    end
    if (reading_q) control_q <= read_control_q;
    if (loads(fetch1_q.origin)) operand1_q <= fetched(fetch1_q);
    if (loads(fetch2_q.origin)) operand2_q <= fetched(fetch2_q);
  end

  // ---------------------------------------------------------------- Execute

  line_data_t a, b, third, alu_result;

  csram_operands u_operands (
      .valid_i           (executing_q),
      .operand1_i        (operand1_q),
      .operand2_i        (operand2_q),
      .register_i        (register_q),
      .last_result_i     (alu_result_q),
      .forward1_i        (control_q.forward1),
      .forward2_i        (control_q.forward2),
      .forward_register_i(accumulate_q.valid && accumulate_q.to_register),
      .lane_source_i     (control_q.lane_source),
      .lane_i            (control_q.lane),
      .width_i           (control_q.width),
      .a_o               (a),
      .b_o               (b),
      .third_o           (third)
  );

  csram_alu u_alu (
      .clears_i     (clear_i),
      .valid_i      (executing_q),
      .unit_i       (control_q.unit),
      .opcode_i     (control_q.operation),
      .a_i          (a),
      .b_i          (b),
      .register_i   (third),
      .immediate_i  (control_q.immediate),
      .ends_i       (execute_q.valid),
      .ending_unit_i(execute_q.unit),
      .result_o     (alu_result),
      .*
  );

  always_ff @(posedge clk_i) begin
    if (execute_q.valid) alu_result_q <= alu_result;
  end

  // ---------------------------------------------------------------- Accumulate

  always_comb begin
    result = 'x;
    if (accumulate_q.valid) begin
      for (int i = 0; i < Lanes32; i++) begin
        result[32*i+:32] = add_lanes(
          alu_result_q[32*i+:32],
          accumulate_q.accumulates && !accumulate_q.from_zero ? register_q[32*i+:32] : '0,
          1'b0,
          accumulate_q.width
        );
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) register_q <= '0;
    else if (accumulate_q.valid && accumulate_q.to_register) register_q <= result;
  end

  always_ff @(posedge clk_i) begin
    if (accumulate_q.valid && accumulate_q.to_line) write_data_q <= result;
  end

  // ---------------------------------------------------------------- Write

  // A sum goes to one lane of a line, so nothing is forwarded from it.
  always_comb begin
    write_data_o = 'x;
    if (write_q.valid)
      write_data_o = write_q.lane_sum ? sum_of_lanes(write_data_q, write_q.width) : write_data_q;
  end

  assign write_o = '{valid: write_q.valid, write: 1'b1, line: write_q.line};
  assign write_mask_o = write_q.one_lane ? lane_mask(write_q.lane, write_q.width) : '1;

  logic unused;
  assign unused = ^uop_i;
endmodule
