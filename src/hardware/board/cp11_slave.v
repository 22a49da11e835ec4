// Answers DATI, DATIP, DATO and DATOB at the five registers' addresses (3.3.1.2, 3.3.2.2).
`default_nettype none

module cp11_slave #(
    parameter [17:0] BASE = 18'o764400
) (
    input wire clock,

    input  wire [17:0] a_in,
    input  wire [ 1:0] c_in,
    input  wire        msyn_in,
    output reg  [15:0] d_out,
    output reg         ssyn_out,

    input  wire [15:0] value,   // of the register that the A lines name
    output wire [ 1:0] written  // for one clock: its high byte, its low byte, is on the D lines
);
  // The address is decoded before the synchronizer, while the master's deskews keep it steady.
  // Afterwards, another slave's cycle might be over and the A lines on their way elsewhere.
  // Ours cannot be: A, C and D stay as they are until we assert SSYN.
  wire ours = a_in[17:4] == BASE[17:4] && a_in[3:1] <= 3'd4;
  wire selected;

  cp11_synchronizer synchronizer (
      .clock(clock),
      .lines(msyn_in && ours),
      .settled(selected)
  );

  reg answering;
  wire engaged = selected || ssyn_out || answering;
  wire writing = c_in[1];
  wire [1:0] bytes = !c_in[0] ? 2'b11 : a_in[0] ? 2'b10 : 2'b01;

  assign written = selected && !answering && writing ? bytes : 2'b00;

  initial {d_out, ssyn_out, answering} = 0;

  // SSYN comes a clock after the data does, and goes a clock after it too.
  always @(posedge clock)
    if (engaged) begin
      {answering, ssyn_out} <= {selected, answering};
      if (!selected) d_out <= 0;
      else if (!answering && !writing) d_out <= value;
    end
endmodule
