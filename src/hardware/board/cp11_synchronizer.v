// Brings asynchronous lines to the clock, through two flip-flops each.
// Logic that acts on a change does so between two and three clocks after it: 100 to 150 ns.
`default_nettype none

module cp11_synchronizer #(
    parameter WIDTH = 1
) (
    input  wire             clock,
    input  wire [WIDTH-1:0] lines,
    output wire [WIDTH-1:0] settled
);
  reg  [2*WIDTH-1:0] stages;
  wire [2*WIDTH-1:0] shifted = {stages[0+:WIDTH], lines};

  assign settled = stages[WIDTH+:WIDTH];

  initial stages = 0;

  always @(posedge clock) stages <= shifted;
endmodule
