// One round of AES-128 and of its key schedule, after FIPS 197. Byte 4c + r is row r of column c.

package csram_aes_pkg;
  typedef logic [15:0][7:0] block_t;
  typedef logic [31:0] column_t;

  localparam int unsigned Rounds = 10;
  localparam logic [Rounds:1][7:0] Constants = 80'h361B_8040_2010_0804_0201;

  function automatic logic [7:0] double(logic [7:0] x);
    return (x << 1) ^ (x[7] ? 8'h1B : 8'h00);
  endfunction

  // ---------------------------------------------------------------- The S-box
  // It inverts in GF(16)[Y] / (Y^2 + Y + Lambda), which takes a third of the gates of a table.
  // GF(16) is GF(2)[x] / (x^4 + x + 1). A plane holds one bit of every byte of a block.

  typedef logic [15:0] plane_t;
  typedef plane_t [3:0] nibbles_t;
  typedef plane_t [7:0] bytes_t;

  localparam logic [3:0] Lambda = 4'hE;
  localparam logic [15:0][3:0] Inverses = 64'h834A_5C2F_67BD_E910;
  // Matrices by column. The first has the powers of 0x39, a root there of AES's polynomial; the
  // second is its inverse followed by the linear part of the affine step.
  localparam logic [7:0][7:0] IntoTower = 64'h9E2B_B024_525E_3901;
  localparam logic [7:0][7:0] OutOfTower = 64'hF201_4554_30B4_AD1F;

  function automatic bytes_t transformed(logic [7:0][7:0] matrix, bytes_t x);
    transformed = '0;
    for (int r = 0; r < 8; r++) for (int c = 0; c < 8; c++) if (matrix[c][r]) transformed[r] ^= x[c];
  endfunction

  function automatic nibbles_t times(nibbles_t a, nibbles_t b);
    times = '0;
    for (int i = 0; i < 4; i++) begin
      times ^= a & {4{b[i]}};
      a = {a[2:1], a[0] ^ a[3], a[3]};
    end
  endfunction

  function automatic nibbles_t inverse(nibbles_t a);
    plane_t equal;
    inverse = '0;
    for (int value = 1; value < 16; value++) begin
      equal = '1;
      for (int i = 0; i < 4; i++) equal &= value[i] ? a[i] : ~a[i];
      for (int i = 0; i < 4; i++) if (Inverses[value][i]) inverse[i] |= equal;
    end
  endfunction

  function automatic block_t substitute(block_t block);
    bytes_t x;
    nibbles_t high, low, lambda, square, scale;
    for (int i = 0; i < 128; i++) x[i%8][i/8] = block[i/8][i%8];
    for (int i = 0; i < 4; i++) lambda[i] = {16{Lambda[i]}};
    {high, low} = transformed(IntoTower, x);
    square = {high[3], high[1] ^ high[3], high[2], high[0] ^ high[2]};
    scale = inverse(times(square, lambda) ^ times(low, high ^ low));
    x = transformed(OutOfTower, {times(scale, high), times(scale, high ^ low)});
    for (int i = 0; i < 128; i++) substitute[i/8][i%8] = x[i%8][i/8];
    substitute ^= {16{8'h63}};
  endfunction

  // ---------------------------------------------------------------- The round

  function automatic block_t next_key(block_t key, logic [7:0] constant);
    next_key = substitute(128'({key[12], key[15:13]})) ^ key ^ 128'(constant);
    for (int i = 4; i < 16; i++) next_key[i] = key[i] ^ next_key[i-4];
  endfunction

  // A round key's column c is its column c + 1 plus that of the key before. So all the keys follow,
  // with no S-box, from the first key, the final one, and the last columns of the first six rounds.
  localparam int unsigned KeptColumns = 6;

  function automatic block_t [Rounds:0] round_keys(block_t first_key, column_t [KeptColumns:1] kept,
                                                   block_t final_key);
    column_t [Rounds:0][3:0] w;
    w = {final_key, {(Rounds - 1) {128'b0}}, first_key};
    for (int r = Rounds - 1; r > KeptColumns; r--)
      for (int c = Rounds - r; c < 4; c++) w[r][c] = w[r+1][c] ^ w[r+1][c-1];
    for (int r = 1; r < Rounds; r++) begin
      if (r <= KeptColumns) w[r][3] = kept[r];
      for (int c = 2; c >= 0; c--) if (c < Rounds - r) w[r][c] = w[r][c+1] ^ w[r-1][c+1];
    end
    return w;
  endfunction

  function automatic block_t substitute_and_shift(block_t state);
    block_t shifted;
    for (int i = 0; i < 16; i++) shifted[i] = state[(i+4*(i%4))%16];
    return substitute(shifted);
  endfunction

  function automatic block_t mix_columns(block_t state);
    for (int c = 0; c < 16; c += 4) begin
      for (int r = 0; r < 4; r++) begin
        mix_columns[c+r] = double(state[c+r] ^ state[c+(r+1)%4]) ^ state[c+(r+1)%4] ^
            state[c+(r+2)%4] ^ state[c+(r+3)%4];
      end
    end
  endfunction
endpackage
