// A second shield takes the place of the first in the only ref to it.
entity { shield: ref }
input raise: bool;
input lower: bool;
start { let _ = spawn(Ship); }
controller Ship {
    state Fly {
        if raise { self.shield = spawn(Shield); } // HERE
        if lower && alive(self.shield) { release(self.shield); }
    }
}
controller Shield { state Up { } }
