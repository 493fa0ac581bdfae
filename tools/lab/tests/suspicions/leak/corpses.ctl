// One way to die ends in a state with no way out.
entity { age: u8 }
start { let _ = spawn(Nest); }
controller Nest {
    state Hatch {
        let _ = spawn(Bug); // HERE
        wait 12;
    }
}
controller Bug {
    state Crawl { wait 9; if random(4) == 0 { goto Burnt; } goto Squashed; }
    state Squashed { wait 4; release(self); }
    state Burnt { self.age = 0; }
}
