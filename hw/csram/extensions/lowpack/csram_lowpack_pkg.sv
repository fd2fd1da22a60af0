// Four fields of `bits` bits each, side by side or in four lanes. They make `bits` nibbles, so a
// stream of them never has to shift by less than a nibble.

package csram_lowpack_pkg;
  typedef logic [3:0][15:0] four_lanes_t;
  typedef logic [4:0] up_to_16_t;

  function automatic logic [15:0] low_bits(up_to_16_t bits);
    return ~(16'hFFFF << bits);
  endfunction

  // A shift by 1 and then by bits - 1 saves a level of multiplexers.
  function automatic four_lanes_t spread(logic [63:0] fields, up_to_16_t bits);
    logic [3:0] more;
    logic [1:0][31:0] pairs;
    more  = 4'(bits - 1'b1);
    pairs = {32'(fields >> 2 >> {more, 1'b0}), fields[31:0]};
    for (int i = 0; i < 2; i++)
      spread[2*i+:2] = {16'(pairs[i] >> 1 >> more), pairs[i][15:0]} & {2{low_bits(bits)}};
  endfunction

  function automatic logic [63:0] gathered(four_lanes_t lanes, up_to_16_t bits);
    logic [3:0] more;
    logic [1:0][31:0] pairs;
    more = 4'(bits - 1'b1);
    lanes &= {4{low_bits(bits)}};
    for (int i = 0; i < 2; i++) pairs[i] = 32'(lanes[2*i]) | 32'(lanes[2*i+1]) << 1 << more;
    return 64'(pairs[0]) | 64'(pairs[1]) << 2 << {more, 1'b0};
  endfunction
endpackage
