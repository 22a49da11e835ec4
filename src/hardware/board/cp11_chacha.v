// ChaCha's block function, as a stream of 16-bit words.
//
// The input state is kept here, and a copy of it is mixed in cp11_rounds. A word of keystream is
// the sum of the two. As each is used, the copy is made afresh there, so that the next block can
// start at once; and the counter steps as it goes by.
`default_nettype none

module cp11_chacha (
    input wire clock,
    input wire stop,

    input  wire [ 5:0] index,
    input  wire        fetch,         // `index` is new
    input  wire [15:0] word,
    input  wire        load,          // `word` is the context's word `index`
    output wire        known_rounds,  // it would do as the last of those

    input  wire        start,      // the rounds, which take 16 clocks each
    output wire        busy,
    output wire [15:0] keystream,  // word `index` of the block, from the clock after `fetch`
    input  wire        next        // it has been used. All 32 must be, in order
);
  localparam [4:0] COUNTER = 24;  // the low half of the state's word 12

  (* ram_style = "block", no_rw_check *)
  reg [15:0] state[0:31];
  reg [15:0] unmixed;
  reg [3:0] double_rounds;
  reg sum_carry, counter_carry;  // from the low half of a 32-bit word to the high

  wire [4:0] half = index[4:0];
  wire [15:0] mixed;
  wire [16:0] sum = {1'b0, mixed} + {1'b0, unmixed} + {16'd0, sum_carry};
  wire [16:0] stepped = {1'b0, unmixed} + {16'd0, half == COUNTER || counter_carry};
  wire [15:0] fresh = load ? word : stepped[15:0];
  wire taking = load || next;
  wire write = load && !index[5] || next;

  assign known_rounds = word == 8 || word == 12 || word == 20;
  assign keystream = sum[15:0];

  initial {unmixed, double_rounds, sum_carry, counter_carry} = 0;

  always @(posedge clock) begin
    if (fetch) unmixed <= state[half];
    if (taking) begin
      if (write) state[half] <= fresh;
      else double_rounds <= word[4:1];
      {sum_carry, counter_carry} <= next && !half[0] ? {sum[16], stepped[16]} : 2'b00;
    end
  end

  cp11_rounds rounds (
      .clock(clock),
      .stop(stop),
      .half(half),
      .fetch(fetch),
      .write(write),
      .fresh(fresh),
      .mixed(mixed),
      .double_rounds(double_rounds),
      .start(start),
      .busy(busy)
  );
endmodule
