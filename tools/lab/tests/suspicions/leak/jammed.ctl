// Darts that fly high never land, and use up their `max` in a pool that stays nearly empty.
pool Darts 300;
input high: bool;
start { let _ = spawn(Blower); }
controller Blower {
    state Blow {
        let _ = spawn(Dart { is_high: high }); // HERE
        wait 4;
    }
}
controller Dart in Darts max 10 {
    fields { is_high: bool }
    state Fly { wait 6; if !self.is_high { release(self); } }
}
