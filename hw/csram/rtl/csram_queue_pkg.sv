// What an engine sees of the queue: jobs, and its ports to the memories. As with csram_pkg, a new
// name here could clash with a user's.

package csram_queue_pkg;
  import csram_pkg::*;

  localparam int unsigned Words = LineBits / 64;

  typedef logic [$clog2(SizeBytes / 8)-1:0] word_t;
  typedef logic [$clog2(SizeBytes):0] length_t;

  // One run of an engine's instruction. The two byte ranges never share a line.
  typedef struct packed {
    opcode_t     opcode;
    logic [31:0] immediate;
    word_t       dest;
    word_t       source;
    length_t     dest_bytes;
    length_t     source_bytes;
  } job_t;

  // A read gives this word. A write changes the masked bytes of this word's line.
  typedef struct packed {
    logic  valid;
    logic  write;
    word_t word;
  } request_t;

  // An OBI request for one word of the RAM.
  typedef struct packed {
    logic        valid;
    logic        write;
    logic [3:0]  enables;
    logic [31:0] address;
    logic [31:0] data;
  } ram_request_t;

  // The mask for these bytes of one word.
  function automatic line_mask_t word_mask(word_t word, logic [7:0] bytes);
    return line_mask_t'(bytes) << 8 * (32'(word) % Words);
  endfunction

  // The bytes of the word at `offset` that lie within `length`.
  function automatic logic [7:0] bytes_within(length_t offset, length_t length);
    if (offset >> 3 == length >> 3) return ~(8'hFF << length[2:0]);
    return offset < length ? 8'hFF : 8'h00;
  endfunction

  // Asks for the word at byte `offset` of a job's destination or source, unless that has ended.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic request_t next_word_of(job_t job, logic write, length_t offset);
    /* verilator lint_on UNUSEDSIGNAL */
    return '{
        valid: offset < (write ? job.dest_bytes : job.source_bytes),
        write: write,
        word: (write ? job.dest : job.source) + word_t'(offset >> 3)
    };
  endfunction
endpackage
