// Bus lines: what is put to their drivers comes from the receivers a while later.
//
// +delay=NS is for driver, cable and receiver together. +skew=NS, of either sign, is added for
// the lines that a strobe qualifies; the specification allows 75 (2.2.2).
`default_nettype none

module unibus_line #(
    parameter WIDTH  = 1,
    parameter SKEWED = 0
) (
    input  wire [WIDTH-1:0] driven,
    output reg  [WIDTH-1:0] received
);
  integer delay = 50, skew;

  initial begin
    if (!$value$plusargs("delay=%d", delay)) delay = 50;
    if (SKEWED && $value$plusargs("skew=%d", skew)) delay = delay + skew;
  end

  initial received = 0;

  always @(driven) received <= #(delay) driven;
endmodule
