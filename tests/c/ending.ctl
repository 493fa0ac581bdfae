start { stop "won"; }
invariant "time stands still" { frame == 0 }
// An odd number of own fields, after whose table the state must still lie within the memory that was asked for.
controller Idle { fields { mood: u8 } state Resting {} }
