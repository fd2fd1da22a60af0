// One round of Keccak-f[1600], after FIPS 202. Lane (x, y) is at index x + 5y.

package csram_keccak_pkg;
  localparam int unsigned Rounds = 24;

  typedef logic [24:0][63:0] state_t;

  function automatic logic [24:0][5:0] rotation_offsets();
    int x, y, next_y;
    rotation_offsets = '0;
    x = 1;
    y = 0;
    for (int t = 0; t < 24; t++) begin
      rotation_offsets[x+5*y] = 6'((t + 1) * (t + 2) / 2);
      next_y = (2 * x + 3 * y) % 5;
      x = y;
      y = next_y;
    end
  endfunction

  // Only bits 2^j - 1 of a round constant can be set. They are a shift register's outputs.
  function automatic logic [32*8-1:0] constant_bits();
    logic [7:0] register;
    constant_bits = '0;
    register = 8'h01;
    for (int r = 0; r < Rounds; r++) begin
      for (int j = 0; j < 7; j++) begin
        constant_bits[8*r+j] = register[0];
        register = (register << 1) ^ (register[7] ? 8'h71 : 8'h00);
      end
    end
  endfunction

  localparam logic [24:0][5:0] Rotations = rotation_offsets();
  localparam logic [31:0][7:0] ConstantBits = constant_bits();

  function automatic logic [63:0] rotate(logic [63:0] lane, logic [5:0] amount);
    return (lane << amount) | (lane >> 6'(-amount));
  endfunction

  function automatic state_t round(state_t a, logic [4:0] index);
    logic [63:0] parity[5], mixer[5], moved[25], constant;
    for (int x = 0; x < 5; x++) parity[x] = a[x] ^ a[x+5] ^ a[x+10] ^ a[x+15] ^ a[x+20];
    for (int x = 0; x < 5; x++) mixer[x] = parity[(x+4)%5] ^ rotate(parity[(x+1)%5], 1);
    for (int i = 0; i < 25; i++) moved[i/5+5*((2*(i%5)+3*(i/5))%5)] = rotate(a[i] ^ mixer[i%5], Rotations[i]);
    for (int i = 0; i < 25; i++) round[i] = moved[i] ^ (~moved[i/5*5+(i+1)%5] & moved[i/5*5+(i+2)%5]);
    constant = '0;
    for (int j = 0; j < 7; j++) constant[2**j-1] = ConstantBits[index][j];
    round[0] ^= constant;
  endfunction
endpackage
