// One transfer as bus master (3.3): a DATI, a DATO, or a DATIP and its DATO.
// Once begun it is always finished, even under INIT (3.4.1.3), or else it times out.
//
//                                                   DEC's least   here
//   A, C and D valid, to MSYN (front-end deskew)    150 ns        200
//   SSYN negated, to a DATO's MSYN                  150           150 or more
//   SSYN, to the strobe of D (data deskew)          75            100 to 150: the synchronizer
//   MSYN negated, to A and C (tail-end deskew)      75            100
//   time-out                                        10 to 20 us   12.8
`default_nettype none

module cp11_master (
    input wire clock,

    input  wire        ssyn,         // synchronized
    input  wire [15:0] d_in,
    input  wire        pb_in,
    output reg  [17:0] a_out,
    output reg  [ 1:0] c_out,
    output reg  [15:0] d_out,
    output reg         msyn_out,

    input  wire        start,
    input  wire        reads,
    input  wire        writes,
    input  wire [17:1] address,
    input  wire [15:0] mask,           // XORed into a word that is read and written
    input  wire [15:0] result,         // a word that is only written
    output wire        busy,
    output wire        done,           // for one clock, two before the next start, and with it:
    output reg  [15:0] word,           // what was read. It is zero between transfers
    output wire        timed_out,
    output wire        bad_parity
);
  localparam [1:0] DATI = 2'b00, DATIP = 2'b01, DATO = 2'b10;
  localparam [2:0] IDLE = 0, FRONT = 1, WAIT = 2, TAIL = 3, END = 4;
  localparam [7:0] FRONT_CLOCKS = 4;

  reg [2:0] state;
  reg [7:0] timer;
  reg ssyn_was, unanswered, damaged;

  wire expired = &timer;
  wire deskewed = timer >= FRONT_CLOCKS - 8'd1 && !ssyn && !ssyn_was;
  wire paused = c_out == DATIP && !unanswered;  // memory is waiting for the DATO

  assign busy = state != IDLE;
  assign done = state == TAIL && !paused;
  assign timed_out = done && unanswered;
  assign bad_parity = done && damaged;

  initial state = IDLE;
  initial {a_out, c_out, d_out, msyn_out, word, timer, ssyn_was, unanswered, damaged} = 0;

  always @(posedge clock)
    case (state)
      IDLE:
      if (start) begin
        a_out <= {address, 1'b0};
        c_out <= !writes ? DATI : reads ? DATIP : DATO;
        d_out <= reads ? 16'd0 : result;
        {timer, unanswered, damaged} <= 0;
        state <= FRONT;
      end

      FRONT: begin
        timer <= timer + 8'd1;
        ssyn_was <= ssyn;
        if (deskewed) {state, timer, msyn_out} <= {WAIT, 8'd0, 1'b1};
        else if (expired) {state, unanswered} <= {TAIL, 1'b1};  // SSYN is stuck
      end

      WAIT:
      if (ssyn) begin
        if (c_out != DATO) {word, damaged} <= {d_in, pb_in};
        {state, msyn_out} <= {TAIL, 1'b0};
      end else if (expired) {state, msyn_out, unanswered} <= {TAIL, 2'b01};
      else timer <= timer + 8'd1;

      TAIL: begin
        if (done) word <= 0;
        state <= END;
      end

      default:
      if (paused) begin
        c_out <= DATO;
        d_out <= damaged ? word : word ^ mask;  // after a parity error it goes back as it came
        timer <= 0;
        state <= FRONT;
      end else {state, a_out, c_out, d_out} <= {IDLE, 36'd0};
    endcase
endmodule
