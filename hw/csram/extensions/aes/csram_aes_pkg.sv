// One round of AES-128 and of its key schedule, after FIPS 197. Byte 4c + r is row r of column c.

package csram_aes_pkg;
  typedef logic [15:0][7:0] block_t;

  localparam logic [7:0] FirstConstant = 8'h01, LastConstant = 8'h36;

  function automatic logic [7:0] double(logic [7:0] x);
    return (x << 1) ^ (x[7] ? 8'h1B : 8'h00);
  endfunction

  // The powers of 3 visit every non-zero byte, and 3^i has the inverse 3^(255 - i).
  function automatic logic [256*8-1:0] substitution_table();
    logic [256*8-1:0] powers;
    logic [7:0] y;
    powers = (256 * 8)'(1);
    for (int i = 0; i < 255; i++) powers[8*(i+1)+:8] = powers[8*i+:8] ^ double(powers[8*i+:8]);
    substitution_table = (256 * 8)'(8'h63);
    for (int i = 0; i < 255; i++) begin
      y = powers[8*(255-i)+:8];
      substitution_table[8*powers[8*i+:8]+:8] = y ^ {y[6:0], y[7]} ^ {y[5:0], y[7:6]} ^
          {y[4:0], y[7:5]} ^ {y[3:0], y[7:4]} ^ 8'h63;
    end
  endfunction

  localparam logic [255:0][7:0] Substitution = substitution_table();

  function automatic block_t next_key(block_t key, logic [7:0] constant);
    for (int r = 0; r < 4; r++) next_key[r] = key[r] ^ Substitution[key[12+(r+1)%4]];
    next_key[0] ^= constant;
    for (int i = 4; i < 16; i++) next_key[i] = key[i] ^ next_key[i-4];
  endfunction

  function automatic block_t substitute_and_shift(block_t state);
    for (int i = 0; i < 16; i++) substitute_and_shift[i] = Substitution[state[(i+4*(i%4))%16]];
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
