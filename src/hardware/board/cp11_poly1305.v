// One block of Poly1305:  h = (h * r + block + pad * 2^128) mod p,  where p = 2^130 - 5.
//
// It goes by Horner's rule, a bit of h and a bit of the block in each clock, highest first:
//
//   sum = 2 * sum + h[i] * r + block[i]
//
// What the doubling takes to 2^130 or above comes back times 5. As r < 2^124, the sum stays below
// 2^130 + 2^124 + 15, which is less than 2p: so p is taken away at most once, as h is stored.
// A block takes 141 clocks.
`default_nettype none

module cp11_poly1305 (
    input wire clock,
    input wire stop,

    input  wire [ 5:0] index,
    input  wire        fetch,      // `index` is new
    input  wire [15:0] word,
    input  wire        load,       // `word` is the context's word `index`: r's 8 in order, h's 9
    input  wire        take,       // `word` is the block's word `index`
    output reg  [15:0] h_word,     // the context's word `index`, from the clock after `fetch`

    input  wire pad,
    input  wire start,
    output wire busy
);
  localparam [127:0] CLAMP = 128'h0ffffffc_0ffffffc_0ffffffc_0fffffff;
  localparam [1:0] IDLE = 0, PRIME = 1, MULTIPLY = 2, STORE = 3;

  (* ram_style = "block", no_rw_check *)
  reg [15:0] h[0:15];  // 9 are used
  (* ram_style = "block", no_rw_check *)
  reg [15:0] block[0:7];
  reg [15:0] block_word;
  reg [127:0] r;
  reg [130:0] sum;

  reg [1:0] state;
  assign busy = state != IDLE;

  // Multiplying. The words for a bit are fetched during the bit before.

  reg [7:0] place;
  wire [7:0] next_place = place - 8'd1;
  wire h_bit = h_word[place[3:0]];
  wire block_bit = place[7] ? place == 128 && pad : block_word[place[3:0]];

  wire [127:0] multiple = h_bit ? r & CLAMP : 128'd0;
  wire [3:0] folded = {2{sum[130:129]}};  // two bits, written twice, are 5 times themselves

  // Clamping leaves bit 28 of r clear, so adding a little to r carries no further than that.
  wire [28:0] low = multiple[28:0] + {25'd0, folded};

  // Storing, a word in each clock. To take away p is to add 5 and drop 2^130.

  reg [3:0] part;
  reg carry;

  // Word `part` of `value` mod p, and the carry from it.
  function [16:0] reduced(input [143:0] value);
    reg too_big;
    reg [2:0] extra;
    begin
      too_big = value[130] || &value[129:3] && value[2:0] >= 3'd3;
      extra   = part == 0 ? {too_big, 1'b0, too_big} : {2'b00, carry};
      reduced = {1'b0, value[16*part+:16]} + {14'd0, extra};
      if (part[3]) reduced[16:2] = 0;
    end
  endfunction

  wire in_r = index < 6'd8;
  wire [3:0] asked = index[3:0] - 4'd8;
  wire [3:0] fetched = busy ? next_place[7:4] : asked;
  wire restart = stop || start;
  wire awake = fetch || load || take || restart || busy;

  initial state = IDLE;
  initial {h_word, block_word, r, sum, place, part, carry} = 0;

  always @(posedge clock)
    if (awake) begin
      h_word <= h[fetched];
      block_word <= block[fetched[2:0]];

      if (take) block[index[2:0]] <= word;
      if (load) begin
        if (in_r) r <= {word, r[127:16]};
        else h[asked] <= word;
      end else if (state == STORE) {carry, h[part]} <= reduced({13'd0, sum});

      if (restart) begin
        {sum, part, carry} <= 0;
        place <= 131;
        state <= stop ? IDLE : PRIME;
      end else
        case (state)
          MULTIPLY: begin
            sum   <= {1'b0, sum[128:0], block_bit} + {3'd0, multiple[127:29], low};
            place <= next_place;
            if (place == 0) state <= STORE;
          end

          STORE: begin
            part <= part + 4'd1;
            if (part[3]) state <= IDLE;
          end

          PRIME: {state, place} <= {MULTIPLY, next_place};
          IDLE:  ;
        endcase
    end
endmodule
