// Gets the bus by a non-processor request (3.2.2.2), and passes on the grants that are for others.
//
// SACK is dropped as soon as the bus is ours, so the next master can be chosen while we work.
// When one has been, it gets the bus after the word in hand. Otherwise we keep it for BURST words.
`default_nettype none

module cp11_npr #(
    parameter BURST = 16  // 1 to 16
) (
    input wire clock,

    input  wire npg,           // these four are synchronized
    input  wire sack,
    input  wire bbsy,
    input  wire ssyn,
    output reg  npr_out,
    output reg  npg_out,
    output reg  sack_out,
    output reg  bbsy_out,

    input  wire want,          // if it is withdrawn, so is the request
    output wire allowed,       // a transfer may begin
    input  wire transferring,
    input  wire done
);
  reg [3:0] words;
  reg enough;

  // A grant is taken or passed as it arrives, once and for all (3.2.1.1).
  wire arrives = npg && !npg_out && !sack_out;
  wire takes = arrives && npr_out && want;
  wire requesting = want && !sack_out && !bbsy_out;
  wire arbitrating = requesting || npr_out || npg || npg_out || sack_out;
  wire finished = bbsy_out && !allowed && !transferring;

  assign allowed = bbsy_out && want && !enough;

  initial {npr_out, npg_out, sack_out, bbsy_out, words, enough} = 0;

  always @(posedge clock) begin
    if (arbitrating) begin
      npr_out <= requesting;
      npg_out <= npg && npg_out || arrives && !takes;
      if (takes) sack_out <= 1;
      else if (sack_out && !npg) begin
        if (!want) sack_out <= 0;
        else if (!bbsy && !ssyn) {sack_out, bbsy_out} <= 2'b01;
      end
    end

    if (done) begin
      words  <= words + 4'd1;
      enough <= sack || words == BURST[3:0] - 4'd1;
    end else if (finished) {bbsy_out, enough, words} <= 0;
  end
endmodule
