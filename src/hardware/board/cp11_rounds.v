// ChaCha's rounds on a state in RAM, one step of a quarter round in each clock.
//
// A step changes one word of rows a and c, and one of rows b and d, so each pair of rows has a
// RAM. Its operands are read in one clock and written in the next. The four quarter rounds of a
// round take turns, and a diagonal takes the turn of its word in row b: thus no word is read
// sooner than four clocks after it was last read for changing, and nothing has to wait.
`default_nettype none

module cp11_rounds (
    input wire clock,
    input wire stop,

    // The state as 32 halves of words, while not busy.
    input  wire [ 4:0] half,
    input  wire        fetch,
    output wire [15:0] mixed,  // from the clock after
    input  wire        write,
    input  wire [15:0] fresh,

    input  wire [3:0] double_rounds,
    input  wire       start,
    output wire       busy
);
  // The address in each is {c or d, column}.
  (* ram_style = "block", no_rw_check *)
  reg [31:0] rows_ac[0:7];
  (* ram_style = "block", no_rw_check *)
  reg [31:0] rows_bd[0:7];

  // Reading. Even steps are on (a, b, d), and odd ones on (c, d, b).

  reg reading;
  reg [8:0] tick;  // {double round, diagonal, step, turn}
  wire diagonal = tick[4], odd = tick[2];
  wire [1:0] turn = tick[1:0];
  wire finishing = tick == {double_rounds - 4'd1, 5'b11111};

  wire [2:0] a = {1'b0, turn - {1'b0, diagonal}};
  wire [2:0] b = {1'b0, turn};
  wire [2:0] c = {1'b1, turn + {1'b0, diagonal}};
  wire [2:0] d = {1'b1, turn + {diagonal, 1'b0}};
  wire [2:0] asked = {half[4], half[2:1]};
  wire in_bd = half[3], high = half[0];

  wire [2:0] x_address = !reading ? asked : odd ? c : a;
  wire [2:0] y_address = !reading ? asked : odd ? d : b;
  wire [2:0] z_address = odd ? b : d;
  reg [31:0] x, y, z;

  wire [31:0] whole = in_bd ? y : x;
  assign mixed = high ? whole[31:16] : whole[15:0];

  // Writing.

  reg writing;
  reg [1:0] step;
  reg [2:0] x_home, z_home;
  wire [31:0] new_x, new_z;

  chacha_step mix (
      .step(step),
      .x(x),
      .y(y),
      .z(z),
      .new_x(new_x),
      .new_z(new_z)
  );

  assign busy = reading || writing;

  wire awake = fetch || write || start || busy;

  initial {reading, tick, x, y, z, writing, step, x_home, z_home} = 0;

  always @(posedge clock)
    if (awake) begin
      x <= rows_ac[x_address];
      y <= rows_bd[y_address];
      z <= rows_bd[z_address];

      if (write)
        case ({in_bd, high})
          2'b00: rows_ac[asked][15:0] <= fresh;
          2'b01: rows_ac[asked][31:16] <= fresh;
          2'b10: rows_bd[asked][15:0] <= fresh;
          2'b11: rows_bd[asked][31:16] <= fresh;
        endcase
      else if (writing) begin
        rows_ac[x_home] <= new_x;
        rows_bd[z_home] <= new_z;
      end

      {step, x_home, z_home} <= {tick[3:2], x_address, z_address};
      if (reading && !stop) {reading, writing, tick} <= {!finishing, 1'b1, tick + 9'd1};
      else {reading, writing, tick} <= {start, 1'b0, 9'd0};
    end
endmodule
