start { stop "won"; }
invariant "time stands still" { frame == 0 }
