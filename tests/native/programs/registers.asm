// Registers used as no compiler would use them.
.pool 4
.registers 16
.field x: i32
.global total: i32

// It takes r10 and gives r11, but only sometimes, and it may end the update.
.function sometimes c1
        if_any_bits r10, 1, odd
        add_constant r11, r10, 5
        if_any_bits r10, 4, over
odd:    return_to_caller c1
over:   end

.routine start c1
.entry start
        constant r9, 0
        spawn r10, r9
        spawn r10, r9
        constant r12, 77
        end

// r12 is read before it is written, so it carries over from one update to the next.
.routine carrier c3
.entry controller 0
        add_constant r12, r12, 3
        add self.x, self.x, r12
        constant r11, 1
        add_constant r10, self.x, 0
        call c1, sometimes
        add total, total, r11
// An array over r13 and r14, one of which is also named.
        constant r13, 9
        and_constant r9, total, 1
        store_element r12, r9, 2, r13
        add total, total, r13
        end
