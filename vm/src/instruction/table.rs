//! The instruction set, listed once.
//!
//! The opcode enum, the verifier's operand checks, both dispatchers, the assembler and the reference page all expand
//! from this list, and the optimiser, the stale check and the debugger go by its effects.
//! Each row's behaviour is the method of the same name in `interpreter/behaviour.rs`, or the function in `operations.rs`.

/// Hands every row to the macro `$consumer`: meaning, opcode, number, mnemonic, operands, `Continues` or `Ends`, and
/// each [`Effect`](super::Effect) that it may have.
macro_rules! instruction_table {
    ($consumer:ident) => {
        $consumer! {
            /// Ends the update.
            End = 0x00 end() Ends [];
            /// Runs a routine, keeping the way back in its link register.
            Call = 0x01 call(Control, Routine) Continues [CallsRoutine];
            /// Goes back to the caller.
            Return = 0x02 return_to_caller(Control) Ends [];
            /// Goes forward.
            Jump = 0x03 jump(Target) Ends [];
            /// Takes jump number `a` of the `count + 1` that follow; the last if there is no such one.
            Switch = 0x04 switch(A, Cases) Ends [];
            /// Jumps if `a == b`.
            IfEqual = 0x05 if_equal(A, B, Target) Continues [];
            /// Jumps if `a != b`.
            IfNotEqual = 0x06 if_not_equal(A, B, Target) Continues [];
            /// Jumps if `a < b`.
            IfLess = 0x07 if_less(A, B, Target) Continues [];
            /// Jumps if `a >= b`.
            IfNotLess = 0x08 if_not_less(A, B, Target) Continues [];
            /// Jumps if `a < b`, unsigned.
            IfBelow = 0x09 if_below(A, B, Target) Continues [];
            /// Jumps if `a >= b`, unsigned.
            IfNotBelow = 0x0A if_not_below(A, B, Target) Continues [];
            /// Jumps if `a == short`.
            IfEqualConstant = 0x0B if_equal_constant(A, Short, Target) Continues [];
            /// Jumps if `a != short`.
            IfNotEqualConstant = 0x0C if_not_equal_constant(A, Short, Target) Continues [];
            /// Jumps if `a < short`.
            IfLessConstant = 0x0D if_less_constant(A, Short, Target) Continues [];
            /// Jumps if `a >= short`.
            IfNotLessConstant = 0x0E if_not_less_constant(A, Short, Target) Continues [];
            /// Jumps if `a & short != 0`.
            IfAnyBits = 0x0F if_any_bits(A, Short, Target) Continues [];
            /// Jumps if `a & short == 0`.
            IfNoBits = 0x10 if_no_bits(A, Short, Target) Continues [];
            /// Jumps if `self` has been released.
            IfReleased = 0x11 if_released(Target) Continues [ReadsWorld];

            /// Opens a loop of at most `turns` turns.
            Loop = 0x12 open_loop(Control, Turns) Continues [OpensLoop];
            /// Opens a loop over the live entities, copying their refs to a list.
            Each = 0x13 each(Control, List) Continues [OpensLoop, WalksPool];
            /// Opens a loop over the live entities of one kind.
            EachOfKind = 0x14 each_of_kind(Control, List, Kind) Continues [OpensLoop, WalksPool];
            /// `out` = this turn's ref from the list; jumps unless it is still alive.
            Visit = 0x15 visit(Out, Control, List, Target) Continues [ReadsWorld];
            /// Closes a loop: goes back to its head if it has turns left.
            Repeat = 0x16 repeat(Control, Head) Continues [];
            /// `out += 1`, then as `repeat`.
            Next = 0x17 next(Out, Control, Head) Continues [ReadsOut];

            /// `out = b`.
            Copy = 0x18 copy(Out, B) Continues [];
            /// `out = word`.
            Constant = 0x19 constant(Out, Word) Continues [];
            /// `out = b + c`.
            Add = 0x1A add(Out, B, C) Continues [];
            /// `out = b - c`.
            Subtract = 0x1B subtract(Out, B, C) Continues [];
            /// `out = b * c`.
            Multiply = 0x1C multiply(Out, B, C) Continues [];
            /// `out = b * c` in 16.16, rounded down.
            MultiplyFixed = 0x1D multiply_fixed(Out, B, C) Continues [];
            /// `out = b / c`, truncated.
            Divide = 0x1E divide(Out, B, C) Continues [Faults];
            /// `out = b / c`, unsigned.
            DivideUnsigned = 0x1F divide_unsigned(Out, B, C) Continues [Faults];
            /// `out = b / c` in 16.16, truncated.
            DivideFixed = 0x20 divide_fixed(Out, B, C) Continues [Faults];
            /// `out = b % c`.
            Remainder = 0x21 remainder(Out, B, C) Continues [Faults];
            /// `out = b % c`, unsigned.
            RemainderUnsigned = 0x22 remainder_unsigned(Out, B, C) Continues [Faults];
            /// `out` = the bits in both `b` and `c`.
            And = 0x23 and(Out, B, C) Continues [];
            /// `out` = the bits in `b` or `c`.
            Or = 0x24 or(Out, B, C) Continues [];
            /// `out` = the bits in just one of `b` and `c`.
            Xor = 0x25 xor(Out, B, C) Continues [];
            /// `out = b << c`.
            ShiftLeft = 0x26 shift_left(Out, B, C) Continues [];
            /// `out = b >> c`.
            ShiftRight = 0x27 shift_right(Out, B, C) Continues [];
            /// `out = b >> c`, unsigned.
            ShiftRightUnsigned = 0x28 shift_right_unsigned(Out, B, C) Continues [];
            /// `out = min(b, c)`.
            Minimum = 0x29 minimum(Out, B, C) Continues [];
            /// `out = max(b, c)`.
            Maximum = 0x2A maximum(Out, B, C) Continues [];
            /// `out = atan2(b, c)`.
            Angle = 0x2B angle(Out, B, C) Continues [];
            /// `out = hypot(b, c)`.
            Hypotenuse = 0x2C hypotenuse(Out, B, C) Continues [];
            /// `out = b + word`.
            AddConstant = 0x2D add_constant(Out, B, Word) Continues [];
            /// `out = word - b`.
            SubtractFromConstant = 0x2E subtract_from_constant(Out, B, Word) Continues [];
            /// `out = b * word`.
            MultiplyConstant = 0x2F multiply_constant(Out, B, Word) Continues [];
            /// `out = b * word` in 16.16.
            MultiplyFixedConstant = 0x30 multiply_fixed_constant(Out, B, Word) Continues [];
            /// `out` = the bits in both `b` and `word`.
            AndConstant = 0x31 and_constant(Out, B, Word) Continues [];
            /// `out` = the bits in `b` or `word`.
            OrConstant = 0x32 or_constant(Out, B, Word) Continues [];
            /// `out` = the bits in just one of `b` and `word`.
            XorConstant = 0x33 xor_constant(Out, B, Word) Continues [];
            /// `out = b >> word`.
            ShiftRightConstant = 0x34 shift_right_constant(Out, B, Word) Continues [];
            /// `out = b >> word`, unsigned.
            ShiftRightUnsignedConstant = 0x35 shift_right_unsigned_constant(Out, B, Word) Continues [];
            /// `out = min(b, word)`.
            MinimumConstant = 0x36 minimum_constant(Out, B, Word) Continues [];
            /// `out = max(b, word)`.
            MaximumConstant = 0x37 maximum_constant(Out, B, Word) Continues [];
            /// `out = abs(b)`.
            Absolute = 0x38 absolute(Out, B) Continues [];
            /// `out = b as i8`.
            WrapByte = 0x39 wrap_byte(Out, B) Continues [];
            /// `out = b as i16`.
            WrapHalf = 0x3A wrap_half(Out, B) Continues [];
            /// `out = sin(b)`.
            Sine = 0x3B sine(Out, B) Continues [];
            /// `out = b / word`, truncated.
            DivideConstant = 0x3C divide_constant(Out, B, Word) Continues [Faults];
            /// `out` = the square root of `b << c`, unsigned and in 64 bits, rounded down.
            Root = 0x3D root(Out, B, C) Continues [];

            /// `out` = the word at an address.
            Load = 0x40 load(Out, Address) Continues [ReadsAddress];
            /// The word at an address = `a`.
            Store = 0x41 store(A, Address) Continues [WritesAddress];
            /// `out` = element `b` of the array at an address.
            LoadElement = 0x42 load_element(Out, B, Length, Address) Continues [ReadsAddress, Faults];
            /// Element `b` of the array at an address = `a`.
            StoreElement = 0x43 store_element(A, B, Length, Address) Continues [WritesAddress, Faults];
            /// `out` = element `b` of a constant array.
            LoadTable = 0x44 load_table(Out, B, Length, Table) Continues [Faults];
            /// `out` = a field of entity `b`.
            Get = 0x45 get(Out, B, Field) Continues [ReadsField, Faults];
            /// A field of entity `b` = `a`.
            Set = 0x46 set(A, B, Field) Continues [WritesField, Faults];
            /// `out` = element `c` of an array field of entity `b`.
            GetElement = 0x47 get_element(Out, B, C, Width, Field) Continues [ReadsField, Faults];
            /// Element `c` of an array field of entity `b` = `a`.
            SetElement = 0x48 set_element(A, B, C, Width, Field) Continues [WritesField, Faults];
            /// Faults unless `a < word`, unsigned.
            CheckIndex = 0x49 check_index(A, Word) Continues [Faults];

            /// Sets the state word of `self`, unless it has been released.
            SetState = 0x4A set_state(Word) Continues [WritesState];
            /// Makes entity `a` the new `self`.
            Select = 0x4B select(A) Continues [ChangesSelf, Faults];
            /// As `select`, to go back to an earlier `self`, which may be none.
            Deselect = 0x4C deselect(A) Continues [ChangesSelf, Faults];
            /// `out` = a new entity of kind `b`, or none if its pool is full or its controller has its `max`.
            Spawn = 0x4D spawn(Out, B) Continues [Spawns];
            /// Releases entity `a`.
            Release = 0x4E release(A) Continues [Releases, Faults];
            /// `out` = whether entity `b` is alive.
            Alive = 0x4F alive(Out, B) Continues [ReadsWorld];
            /// `out` = how many live entities have kind `b`.
            Count = 0x50 count(Out, B) Continues [WalksPool];
            /// `out` = how many entities are alive.
            CountAll = 0x51 count_all(Out) Continues [ReadsWorld];
            /// `out = random(b)`.
            Random = 0x52 random(Out, B) Continues [Draws, Faults];
            /// `out` = the frame number.
            Frame = 0x53 frame(Out) Continues [ReadsWorld];
            /// `r1 = b` and `r2 = c`; calls the host, whose arguments and results begin at `r1`; `out = r1`.
            Intrinsic = 0x54 intrinsic(Out, B, C, Intrinsic) Continues [CallsHost, Faults];
            /// Sends the host an event whose arguments begin at `r1`.
            Emit = 0x55 emit(Arguments, Event) Continues [Emits];
            /// Ends the run after this frame, with a message as its outcome.
            Stop = 0x56 stop(Message) Continues [Stops];
            /// Faults with an assertion's message.
            FailAssertion = 0x57 fail_assertion(Message) Ends [Faults];
            /// Faults because a loop has passed its `max`.
            FailLoop = 0x58 fail_loop() Ends [Faults];
            /// Reports the running invariant as broken, by entity `a` if that is not none.
            FailInvariant = 0x59 fail_invariant(A) Ends [Faults];
            /// Opens a loop over the live entities of the kinds in a table, up to its first negative word.
            EachOfKinds = 0x5A each_of_kinds(Control, List, Table) Continues [OpensLoop, WalksPool];

            /// `out = (b + c) as i16`.
            AddHalf = 0x5B add_half(Out, B, C) Continues [];
            /// `out = (b - c) as i16`.
            SubtractHalf = 0x5C subtract_half(Out, B, C) Continues [];
            /// `out = (b + word) as i16`.
            AddConstantHalf = 0x5D add_constant_half(Out, B, Word) Continues [];
            /// `out = (b + c) & mask`.
            AddMasked = 0x5E add_masked(Out, B, C, Mask) Continues [];
            /// `out = (b + addend) & mask`.
            AddConstantMasked = 0x5F add_constant_masked(Out, B, Addend, Mask) Continues [];
            /// `out = abs(b - c)`.
            Distance = 0x60 distance(Out, B, C) Continues [];
            /// `out = (b * factor) >> shift`.
            Scale = 0x61 scale(Out, B, Factor, Shift) Continues [];
            /// `out = (b >> shift) + c`.
            AddShifted = 0x62 add_shifted(Out, B, C, Shift) Continues [];
            /// `out = b * factor + c`, with its top `shift` bits cleared.
            MultiplyAdd = 0x63 multiply_add(Out, B, C, Factor, Shift) Continues [];

            /// As `each_of_kinds`, after three words of the table: the most turns, and the first and the number of the slots whose pools it searches.
            EachWithin = 0x64 each_within(Control, List, Table) Continues [OpensLoop, WalksPool];
            /// The kind of entity `b` = `a`, which ends its wait. Under another controller, its own fields become zero.
            SetKind = 0x65 set_kind(A, B) Continues [WritesField, Faults];

            /// `out` = the number at address `b + offset` of the data whose record is in a table, or that data's length.
            ReadData = 0x66 read_data(Out, B, Reading, Offset, Table) Continues [Faults];
            /// Faults with the script problem numbered `word`, at address `a`.
            FailScript = 0x67 fail_script(A, Word) Ends [Faults];
        }
    };
}
