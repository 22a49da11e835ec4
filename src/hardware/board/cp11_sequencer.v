// The order of an operation. What it does next depends on the function, the count, the rounds
// and the bus, and on no secret.
//
//   CHACHA   CHECK, CONTEXT, then COMPUTE and DATA for each 64 bytes, ERASE
//   POLY     CHECK, CONTEXT, then DATA and COMPUTE for each 16 bytes, RESULT, ERASE
//
// Every way to IDLE is through ERASE, which loads both engines with zeros: `word` is zero then.
`default_nettype none

module cp11_sequencer (
    input wire clock,

    // the registers
    input  wire        go,
    input  wire        abandon,          // ERASE or INIT
    input  wire [ 1:0] operation,
    input  wire [17:1] context_address,
    input  wire [17:1] data_address,
    input  wire [15:0] count,
    output wire        ready,
    output reg         abandoned,
    output wire        advance,
    output wire        illegal,

    // the bus
    output wire        want,
    output wire        reads,
    output wire        writes,
    output wire [17:1] address,
    input  wire        transferring,
    input  wire        done,
    input  wire        failed,

    // the engines
    output reg  [5:0] index,         // of a word in the context, or in the block
    output reg        fetch,         // it has just changed
    output wire       erasing,
    input  wire       computing,
    input  wire       known_rounds,
    output wire       chacha_load,
    output wire       chacha_start,
    output wire       chacha_next,
    output wire       poly_load,
    output wire       poly_take,
    output wire       poly_start,
    output wire       pad
);
  localparam [2:0] IDLE = 0, CHECK = 1, CONTEXT = 2, DATA = 3;
  localparam [2:0] START = 4, COMPUTE = 5, RESULT = 6, ERASE = 7;
  localparam [5:0] ROUNDS = 32, H_FIRST = 8, H_LAST = 16;  // places in the contexts

  reg [2:0] state;

  wire poly = operation[1];
  wire whole_blocks = count != 0 && count[3:0] == 0 && (poly || count[5:4] == 0);
  wire [5:0] last = state == DATA ? (poly ? 6'd7 : 6'd31) : poly && !erasing ? H_LAST : ROUNDS;
  wire last_word = index == last;
  wire on_bus = state == CONTEXT || state == DATA || state == RESULT;
  wire moved = done && !failed && !abandoned;
  wire loaded = moved && state == CONTEXT;

  assign ready = state == IDLE && !abandoned;
  assign advance = moved && state == DATA;
  assign illegal = state == CHECK && !whole_blocks || loaded && index == ROUNDS && !known_rounds;

  assign want = on_bus && !abandoned;
  assign reads = state != RESULT;
  assign writes = state == RESULT || state == DATA && !poly;
  assign address = state == DATA ? data_address : context_address + {11'd0, index};

  assign erasing = state == ERASE;
  assign chacha_load = loaded && !poly || erasing;
  assign chacha_start = state == START && !poly;
  assign chacha_next = advance && !poly;
  assign poly_load = loaded && poly || erasing;
  assign poly_take = advance && poly || erasing;
  assign poly_start = state == START && poly;
  assign pad = operation[0];

  // An operation is stopped only between transfers.
  wire stopping = abandoned && !erasing && !transferring || illegal || failed;
  wire stepping = on_bus ? moved : state == IDLE ? go : state != COMPUTE || !computing;
  wire changing = stopping || stepping || abandon || fetch;

  task enter(input [2:0] next, input [5:0] first);
    {state, index} <= {next, first};
  endtask

  task step;
    case (state)
      IDLE: enter(CHECK, 0);
      CHECK: enter(CONTEXT, 0);
      START: enter(COMPUTE, 0);
      COMPUTE:
      if (count != 0) enter(DATA, 0);
      else enter(RESULT, H_FIRST);
      default:  // the states that go word by word
      if (!last_word) index <= index + 6'd1;
      else if (state == CONTEXT) enter(poly ? DATA : START, 0);
      else if (state == DATA && (poly || count != 2)) enter(START, 0);  // 2 is this word
      else enter(erasing ? IDLE : ERASE, 0);
    endcase
  endtask

  initial abandoned = 1;
  initial state = IDLE;
  initial {index, fetch} = 0;

  always @(posedge clock)
    if (changing) begin
      if (stopping) enter(ERASE, 0);
      else if (stepping) step;
      fetch <= stepping;
      abandoned <= abandon || abandoned && !(erasing && last_word);
    end
endmodule
