// Gathers the C-SRAM's state that no address reaches, where view.h can read it.

module debug_probe
  import csram_pkg::*;
  import csram_command_pkg::*;
  import csram_own_pkg::*;
;
  `define WRAPPER u_soc.u_csram.u_wrapper
  `define READABLE /*verilator public_flat_rd*/

  own_values_t own;
  line_data_t internal_register `READABLE;
  // Each register as `param` was given it, a bit for each with a negative stride, and extensions' own.
  logic [31:0] parameters[10+$size(own)] `READABLE;
  logic [31:0] repetition `READABLE;  // the immediate of a `repeat` that awaits its command
  parameters_t held;
  logic [2*Levels-1:0] negative;

  if (csram_config_pkg::HasAlu) begin : g_alu
    assign internal_register = `WRAPPER.g_pipeline.u_datapath.register_q;
  end else begin : g_no_alu
    assign internal_register = '0;
  end

  if (csram_config_pkg::HasQueue) begin : g_queue
    assign held = `WRAPPER.g_queue.u_queue.parameters;
  end else begin : g_no_queue
    assign held = '0;
  end

  for (genvar k = 0; k < Levels; k++) begin : g_loop
    assign parameters[2*k] = {held.loop[k].stride[Dest][15:0], held.loop[k].count};
    assign parameters[2*k+1] = {held.loop[k].stride[Source2][15:0], held.loop[k].stride[Source1][15:0]};
    assign negative[2*k+:2] = {
      held.loop[k].stride[Source2][16] || held.loop[k].stride[Source1][16], held.loop[k].stride[Dest][16]
    };
  end
  for (genvar p = 0; p < $size(own); p++) begin : g_own
    assign parameters[10+p] = own[p];
  end
  assign own = `WRAPPER.own_values;
  assign parameters[9] = 32'(negative);
  assign parameters[6] = 32'({held.source_offset, held.dest_offset});
  assign parameters[7] = 32'(held.dest_bytes);
  assign parameters[8] = 32'(held.source_bytes);
  assign repetition = 32'(held.repetition);

  `undef WRAPPER
  `undef READABLE
endmodule

bind sim_top debug_probe u_debug_probe ();
