// Lets a host program be the processor's program, and the contents of memory, in cp11_machine.
// A unit of time is a nanosecond. The host sends lines of a word and two numbers, in hex:
//
//   dati ADDRESS 0, dato ADDRESS WORD, datob ADDRESS WORD     one cycle by the processor
//   poll ADDRESS 0     the driver's loop, while the board is at work and has not hung
//   init 0 NS          INIT, at once and for so long
//   wait 0 NS
//
// Each is answered by "done SSYN WORD CYCLES NS": the last two are the board's cycles as master,
// and its time from GO to READY, so far. Before that there may be any number of these:
//
//   fetch ADDRESS      the host sends a count, and so many words from there on
//   store ADDRESS WORD
//   violation ...      from unibus_checker
`default_nettype none

module cp11_harness;
  localparam STDIN = 32'h8000_0000;
  localparam [17:0] IO_PAGE = 18'o760000;
  localparam [1:0] DATI = 2'b00, DATO = 2'b10, DATOB = 2'b11;
  localparam TIMEOUT = 40_000;  // the board's longest spell off the bus is 16.2 us

  reg clock = 0, init = 0, present = 0;

  initial
    forever begin
      #25 clock = 1;
      #25 clock = 0;
    end

  cp11_machine machine (
      .clock(clock),
      .init_out(init),
      .present(present)
  );

  // The host's memory, as the board reaches it. A copy of a word is good for one command.

  integer command = 0, copied[0:131071];
  reg [63:0] cycles = 0;
  wire [16:0] wanted = machine.a_out[17:1];

  task fetch;
    reg [16:0] at, count;
    reg [15:0] word;
    begin
      $display("fetch %h", machine.a_out);
      $fflush;
      if ($fscanf(STDIN, "%h", count) != 1) $finish(0);
      for (at = wanted; at != wanted + count; at = at + 1) begin
        if ($fscanf(STDIN, "%h", word) != 1) $finish(0);
        if (copied[at] !== command) machine.memory.words[at] = word;
        copied[at] = command;
      end
    end
  endtask

  initial
    forever begin
      @(posedge machine.msyn_out) cycles = cycles + 1;
      if (copied[wanted] !== command && machine.a_out < IO_PAGE) fetch;
      present = copied[wanted] === command;
      if (present && machine.c_out[1]) $display("store %h %h", machine.a_out, machine.d_out);
    end

  // The board's time.

  wire ready = machine.board.ready;
  wire active = machine.npr_out || machine.sack_out || machine.bbsy_out;
  time began, worked = 0, last_active = 0;

  initial forever @(active, ready) last_active = $time;

  initial
    forever begin
      @(posedge machine.board.go, posedge machine.board.erase) began = $time;
      @(posedge ready) worked = worked + $time - began;
    end

  // The host's commands. Each starts in step with the clock, so that like work takes like time.

  reg [39:0] verb;
  reg [17:0] address;
  reg [31:0] number;
  reg [16:0] answer;

  initial begin
    while ($fscanf(STDIN, "%s %h %h", verb, address, number) == 3) begin
      command = command + 1;
      answer  = 0;
      @(negedge clock);
      case (verb)
        "dati": machine.processor.cycle(DATI, address, 0, answer);
        "dato": machine.processor.cycle(DATO, address, number[15:0], answer);
        "datob": machine.processor.cycle(DATOB, address, number[15:0], answer);
        "poll":
        while (!ready && (active || $time < last_active + TIMEOUT))
          machine.processor.poll(address);
        "init": begin
          init = 1;
          #(number) init = 0;
        end
        default: #(number);
      endcase
      $display("done %h %h %h %h", answer[16], answer[15:0], cycles, worked);
      $fflush;
    end
    $finish(0);
  end
endmodule
