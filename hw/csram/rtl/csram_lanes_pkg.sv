// Lane operands and sums, at the widths that a configuration has.

package csram_lanes_pkg;
  import csram_pkg::*;
  import csram_needs_pkg::LaneWidths, csram_needs_pkg::SumWidths, csram_needs_pkg::NarrowestLaneBytes;

  // Only the widths that a configuration has cost any logic. `present` has a bit for each width_e.
  function automatic logic is_width(width_e width, width_e wanted, logic [3:0] present);
    return present[wanted] && (width == wanted || present == 4'b1 << wanted);
  endfunction

  function automatic int unsigned lane_bytes_log2(width_e width);
    if (is_width(width, Width8, LaneWidths)) return 0;
    return is_width(width, Width32, LaneWidths) ? 2 : 1;
  endfunction

  function automatic line_mask_t lane_mask(lane_t lane, width_e width);
    return ~(~line_mask_t'(0) << (1 << lane_bytes_log2(width))) << NarrowestLaneBytes * lane;
  endfunction

  function automatic line_data_t broadcast(line_data_t line, lane_t lane, width_e width);
    int unsigned first_byte;
    logic [31:0] word;
    logic [15:0] half;
    first_byte = NarrowestLaneBytes * lane;
    word = line[32*(first_byte/4)+:32];
    half = word[16*first_byte[1]+:16];
    case (lane_bytes_log2(width))
      0: return {LineBytes{half[8*first_byte[0]+:8]}};
      1: return {Lanes16{half}};
      default: return {Lanes32{word}};
    endcase
  endfunction

  function automatic line_data_t sum_of_lanes(line_data_t line, width_e width);
    logic [7:0] sum8;
    line_data_t sums16;
    logic [31:0] sum32;
    {sum8, sums16, sum32} = '0;
    if (is_width(width, Width8, SumWidths))
      for (int i = 0; i < LineBytes; i++) sum8 += line[8*i+:8];
    if (is_width(width, Width16, SumWidths)) sums16 = summed_in_each_lane(line);
    if (is_width(width, Width32, SumWidths))
      for (int i = 0; i < Lanes32; i++) sum32 += line[32*i+:32];
    return {LineBytes{sum8}} | sums16 | {Lanes32{sum32}};
  endfunction
endpackage
