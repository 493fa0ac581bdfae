// A carrier that is shot down forgets its escort.
entity { escort: ref, fuel: u8 }
input shoot: bool;
start { let _ = spawn(Base); }
controller Base { state Launch { let _ = spawn(Carrier); wait 40; } }
controller Carrier {
    state Launch {
        self.escort = spawn(Escort) else { release(self); return; }; // HERE
        goto Fly;
    }
    state Fly {
        self.fuel += 1;
        if shoot { release(self); return; }
        if self.fuel == 20 { release(self.escort); release(self); }
    }
}
controller Escort { state Follow { } }
