// The five registers. They hold addresses, a count and status: no secret comes near them.
//
//   CPCS   15 ERROR   14 NXM   13 ILL   12 PAR   9-8 CPCA's bits 17-16
//           7 READY   5-4 CPBA's bits 17-16      2-1 the function        0 GO
//   CPCA   the context's address
//   CPBA   the data's address
//   CPBC   bytes to go
//   CPID   the letters CP
`default_nettype none

module cp11_registers (
    input wire clock,

    input  wire [ 2:0] number,
    input  wire [ 1:0] written,  // which bytes of `word` go into that register
    input  wire [15:0] word,
    output reg  [15:0] value,

    output wire        go,
    output wire        erase,
    output reg  [ 1:0] operation,
    output reg  [17:1] context_address,
    output reg  [17:1] data_address,
    output reg  [15:0] count,

    input wire       ready,
    input wire       clear,
    input wire       advance,  // a word of the data is done
    input wire [2:0] errors    // NXM, ILL and PAR, as they happen
);
  localparam [2:0] CPCS = 0, CPCA = 1, CPBA = 2, CPBC = 3;
  localparam [1:0] ERASE = 0;

  wire [15:0] identity = {"P", "C"};  // "CP", low byte first
  reg [2:0] seen;  // the errors since GO

  wire command = written[0] && number == CPCS && word[0];
  assign erase = command && word[2:1] == ERASE;
  assign go = command && ready && !erase;

  wire [7:0] status = {|seen, seen, 2'b00, context_address[17:16]};
  wire [7:0] control = {ready, 1'b0, data_address[17:16], 1'b0, operation, 1'b0};

  always @*
    case (number)
      CPCS: value = {status, control};
      CPCA: value = {context_address[15:1], 1'b0};
      CPBA: value = {data_address[15:1], 1'b0};
      CPBC: value = count;
      default: value = identity;
    endcase

  wire setting = ready && written != 0;
  wire failing = errors != 0;

  initial {operation, context_address, data_address, count, seen} = 0;

  always @(posedge clock)
    if (clear) {operation, context_address, data_address, count, seen} <= 0;
    else if (advance) begin
      data_address <= data_address + 17'd1;
      count <= count - 16'd2;
    end else if (setting) begin
      if (go) seen <= 0;
      if (written[0])
        case (number)
          CPCS: {data_address[17:16], operation} <= {word[5:4], word[2:1]};
          CPCA: context_address[7:1] <= word[7:1];
          CPBA: data_address[7:1] <= word[7:1];
          CPBC: count[7:0] <= word[7:0];
          default: ;
        endcase
      if (written[1])
        case (number)
          CPCS: context_address[17:16] <= word[9:8];
          CPCA: context_address[15:8] <= word[15:8];
          CPBA: data_address[15:8] <= word[15:8];
          CPBC: count[15:8] <= word[15:8];
          default: ;
        endcase
    end else if (failing) seen <= errors;
endmodule
