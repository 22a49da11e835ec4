"""The last pass, which emits code, and the assembler as a whole."""

from collections.abc import Iterator, Sequence

from chacha11.asm import cpu, extension
from chacha11.asm import symbols as sym
from chacha11.asm.layout import Guess, Pass, Place, branch_reaches
from chacha11.asm.lexer import tokenize
from chacha11.asm.linker import Global, Object, Relocation
from chacha11.asm.operators import compute, final_type
from chacha11.asm.parser import Expression, Operand, Statement
from chacha11.asm.source import BuildError, Line, StatementError
from chacha11.asm.symbols import Value, signed

# A line whose comment begins so may hold what the CPU lacks, in order to see whether it traps.
PROBE = "probe"

_JMP_ABSOLUTE = 0o137


def assemble(files: Sequence[Sequence[Line]], build: str) -> Object:
    """Do the work of `as -u` on the files, for the CPU of a build."""
    guess = Guess(files)
    emit = _Emit(guess, Place(guess), build)
    found = {}
    for name, mention in guess.mentioned.items():
        kind, value = emit.lookup(name)
        if kind & sym.GLOBAL and name != ".":
            kind &= sym.KIND
            line = guess.defined.get(name) or guess.used.get(name, mention)
            skipped = name not in guess.used
            found[name] = Global(kind if kind <= sym.BSS else sym.ABSOLUTE, value, line, skipped)
    etext = emit.sizes[sym.TEXT]
    text, data = bytes(emit.image[:etext]), bytes(emit.image[etext:])
    return Object(text, data, emit.sizes[sym.BSS], emit.relocations, found)


def _names(expression: Expression) -> Iterator[str]:
    for _, term in expression:
        if isinstance(term, tuple):
            yield from _names(term)
        elif isinstance(term, str):
            yield term


class _Emit(Pass):
    def __init__(self, guess: Guess, place: Place, build: str) -> None:
        super().__init__({})
        self.build = build
        self.sizes = place.sizes
        self.dots[sym.DATA] = self.sizes[sym.TEXT]
        self.dots[sym.BSS] = self.dots[sym.DATA] + self.sizes[sym.DATA]
        for name, (kind, word) in place.symbols.items():
            if name != "..":
                self.symbols[name] = kind, word + self.dots.get(kind & sym.KIND, 0) & 0o177777
        self.image = bytearray(self.dots[sym.BSS])
        self.relocations: list[Relocation] = []
        self.long_jumps = iter(place.long_jumps)
        self.external = ""  # the latest external name in an expression
        self.unassigned = set(guess.defined) - guess.labels - {".."}  # so far in this pass
        self.used_early: dict[str, Line] = {}
        self.opcodes = set(sym.INSTRUCTIONS)  # and names made from them
        self.executed: set[int] = set()  # addresses that control is known to reach
        self.constants: dict[int, Line] = {}  # words in .text that were not written as instructions
        self.previous = (-1, 0)  # the end of the last instruction, and its first word
        self.run(guess.program)
        self.check_constants()

    def lookup(self, name: str) -> Value:
        kind, word = super().lookup(name)
        return kind or sym.GLOBAL, word

    def step(self, left: Value, operator: str, term: int | str | Expression) -> Value:
        kind, word = self.term(term)
        if isinstance(term, str):
            if kind == sym.GLOBAL:
                self.external = term
            if term in self.unassigned:
                self.used_early.setdefault(term, self.line)
        kind = final_type(operator, left[0], kind)
        result = compute(operator, left[1], word)
        if result is None:
            raise StatementError(f"as(1) cannot compute {left[1]:o} {operator} {word:o}")
        return kind, result

    def label(self, name: str) -> None:
        kind, address = self.lookup(name)
        if address != self.dot:
            raise StatementError(
                "this label has moved: a register's name or a size is used before it is defined"
            )
        if kind == sym.TEXT | sym.GLOBAL:
            self.executed.add(address)

    def execute(self, statement: Statement) -> None:
        if statement.what == "=" and self.opcodes.intersection(_names(statement.values[0])):
            self.opcodes.add(statement.names[0])
        super().execute(statement)

    def assign(self, name: str, value: Value) -> None:
        if value[0] == sym.GLOBAL:
            raise StatementError(
                f"{name} cannot stand for {self.external}, which is undefined here"
            )
        before = self.lookup(name)
        super().assign(name, value)
        if name in self.unassigned and name in self.used_early and before != self.lookup(name):
            raise BuildError(f"{self.used_early[name]}: {name} is used before its value is known")
        self.unassigned.discard(name)

    def move(self, address: int) -> None:
        if self.segment != sym.BSS and address > self.dot:
            self.store(bytes(address - self.dot))
        self.dot = address

    def store(self, content: bytes) -> None:
        if self.segment == sym.BSS:
            raise StatementError(".bss can hold nothing; reserve space with .=.+n")
        if self.dot + len(content) > len(self.image):
            raise StatementError("a register's name or a size is used before it is defined")
        self.image[self.dot : self.dot + len(content)] = content
        self.dot += len(content)

    def note_constant(self) -> None:
        if self.segment == sym.TEXT and self.dot % 2 == 0:
            self.constants[self.dot] = self.line

    def data_bytes(self, statement: Statement) -> None:
        for item in (*statement.values, *statement.string):
            kind, word = self.term(item)
            if kind != sym.ABSOLUTE or not -256 <= signed(word) <= 255:
                raise StatementError("a byte must be a number from -256. to 255.")
            self.note_constant()
            if self.dot % 2:
                self.store(bytes([word & 0o377]))
            else:
                # as(1) writes the whole word.  Its high byte stays if the segment is left here.
                self.store(word.to_bytes(2, "little"))
                self.dot -= 1

    def put(self, word: int) -> None:
        if self.dot % 2:
            raise StatementError("a word at an odd address; .even is missing")
        self.store((word & 0o177777).to_bytes(2, "little"))

    def put_value(self, value: Value, external: str, *, relative: bool = False) -> None:
        kind, word = value
        origin = self.symbols[".."][1]
        target: int | str = sym.ABSOLUTE
        if kind == sym.GLOBAL:
            target = external
        elif kind & sym.KIND in sym.SEGMENTS:
            target = kind & sym.KIND
            word += 0 if relative else origin
        elif relative:
            word -= origin
        if relative or target != sym.ABSOLUTE:
            self.relocations.append(Relocation(self.dot, target, relative))
        self.put(word - self.dot - 2 if relative else word)

    def word(self, expression: Expression) -> None:
        value = self.evaluate(expression)
        if value[0] == sym.FLOATING or self.opcodes.intersection(_names(expression)):
            self.check(value[1])
        elif value[0] == sym.ABSOLUTE:
            self.note_constant()
        self.put_value(value, self.external)

    def check(self, word: int, *, named: bool = False) -> None:
        """Vet the instruction at dot, and note where control goes on.

        An extension's instruction passes only by a mnemonic, which the source must have defined.
        """
        extended = named and word in extension.NAMES
        if not extended and not tokenize(self.line.text)[1].startswith(PROBE):
            cpu.check(word, self.build)
        if self.previous[0] == self.dot:
            cpu.check_pair(self.previous[1], word)
        self.previous = self.dot + cpu.length(word), word
        if cpu.continues(word):
            self.executed.add(self.previous[0])

    def check_constants(self) -> None:
        """A number or a string that would be executed is an instruction like any other."""
        for address, line in self.constants.items():
            if address in self.executed:
                self.dot, self.line = address, line
                try:
                    self.check(int.from_bytes(self.image[address : address + 2], "little"))
                except StatementError as error:
                    raise BuildError(f"{self.line}: this data is executed, and {error}") from None

    def put_instruction(self, word: int) -> None:
        self.check(word, named=True)
        self.put(word)

    def register(self, expression: Expression) -> int:
        kind, number = self.evaluate(expression)
        if kind != sym.REGISTER or number > 7:
            raise StatementError("expected a register")
        return number

    def instruction(self, statement: Statement) -> None:
        name, values = statement.names[0], statement.values
        kind, code = self.lookup(name)
        match kind:
            case sym.BRANCH:
                self.branch(code, values[0])
            case sym.JBR | sym.JCC:
                self.jump(kind, code, values[0])
            case sym.SOB:
                back = 2 - self.distance(values[1])
                if not 0 <= back <= 126:
                    raise StatementError("sob reaches only backward, by 124 bytes at most")
                self.put_instruction(code | self.register(values[0]) << 6 | back // 2)
            case sym.RTS:
                self.put_instruction(code | self.register(values[0]))
            case sym.TRAP:
                kind, number = self.evaluate(values[0])
                limit = min(code & -code, 0o100 if name == "mark" else 0o400)
                if kind != sym.ABSOLUTE or number >= limit:
                    raise StatementError(f"{name} needs a number below {limit}.")
                self.put_instruction(code | number)
            case _:
                self.addressed(code | self.register(values[0]) << 6 if values else code, statement)

    def addressed(self, code: int, statement: Statement) -> None:
        fields, words = 0, []
        for operand in statement.operands:
            field, value = self.address(operand)
            fields = fields << 6 | field
            if value:
                words.append((value, self.external, operand.bare))
                if statement.names[0] in ("jmp", "jsr") and field in (0o37, 0o67):
                    self.reach(value)
        if code in extension.OPCODES and fields > 7:
            raise StatementError(f"{statement.names[0]} works only on registers")
        self.put_instruction(code | fields)
        for value, external, relative in words:
            self.put_value(value, external, relative=relative)

    def address(self, operand: Operand) -> tuple[int, Value | None]:
        """The six bits, and the word that follows the instruction."""
        field = operand.mode | (self.register(operand.register) if operand.register else 0)
        if not operand.word:
            return field, None
        value = self.evaluate(operand.word)
        if not operand.bare:
            return field, value
        if value[0] == sym.REGISTER:
            return field | self.register(operand.word), None
        return field | 0o67, value

    def reach(self, target: Value) -> None:
        if target[0] == sym.TEXT:
            self.executed.add(target[1])

    def distance(self, expression: Expression) -> int:
        kind, address = target = self.evaluate(expression)
        if kind != self.segment:
            raise StatementError("a branch cannot leave this file's segment; use jmp")
        if (address - self.dot) % 2:
            raise StatementError("a branch to an odd address")
        self.reach(target)
        return signed(address - self.dot)

    def branch(self, code: int, expression: Expression) -> None:
        distance = self.distance(expression)
        if not branch_reaches(distance):
            raise StatementError(f"a branch cannot reach {distance} bytes")
        self.put_instruction(code | (distance // 2 - 1) & 0o377)

    def jump(self, kind: int, code: int, expression: Expression) -> None:
        target = self.evaluate(expression)
        if not next(self.long_jumps):
            if target[0] != self.segment or not branch_reaches(target[1] - self.dot):
                raise StatementError("as(1) wrongly guesses that a branch will do here; use jmp")
            self.branch(code, expression)
            return
        if target[0] == sym.REGISTER:
            raise StatementError("a branch to a register")
        self.reach(target)
        if kind == sym.JCC:
            self.put_instruction(code ^ 0o402)  # the opposite branch, over the jmp
            self.executed.add(self.dot + 4)
        self.put_instruction(_JMP_ABSOLUTE)
        self.put_value(target, self.external)
