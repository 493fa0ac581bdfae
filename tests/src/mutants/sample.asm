.pool 5
.registers 14
.lists 1
.field x: i32
.field trail: [i32; 3]
.global total: i32
.param steps: [i32; 2]
.initial steps = 3, 4
.event moved(x: i32)
.extern twice(x: i32) -> i32
.export poke()
.table squares = 0, 1, 4, 9

.function leaf c1
        open_loop c0, 2
turn:   intrinsic r11, r10, r10, twice
        add total, total, r11
        repeat c0, turn
        return_to_caller c1

.routine start c1
.entry start
.entry export poke
        open_loop c0, 4
turn:   and_constant r10, r9, 1
        spawn r11, r10
        if_equal_constant r11, 0, full
        set r9, r11, x
        next r9, c0, turn
full:   end

.routine mover c4
.entry controller 0
.entry controller 1
        and_constant r9, self.x, 3
        switch r9, 2
        jump loops
        jump memory
        jump leave
loops:  open_loop c3, 3
outer:  constant r10, 0
        open_loop c2, 2
inner:  call c1, leaf
        if_any_bits total, 64, memory
        next r10, c2, inner
        repeat c3, outer
memory: load_table r1, r9, 4, squares
        and_constant r9, r9, 1
        load_element r12, r9, 2, steps
        set_element r12, self, r9, 3, trail
        store_element r12, r9, 2, r12
        emit 1, moved
        add_constant self.x, self.x, 1
        end
leave:  release self
        spawn r9, r13
        end

.routine check c1
.entry quirk "nobody has gone far"
        each c0, 0
turn:   visit r9, c0, 0, skip
        get r10, r9, x
        if_less_constant r10, 2, skip
        fail_invariant r9
skip:   repeat c0, turn
        end
