// Faulty on purpose: a shell that is fired into the ground leaves a scorch mark, which nothing removes.

entity { height: i32, climb: i32 }

input fire: bool;
input elevation: i8;

start {
    spawn(Mortar) else { return; };
}

controller Mortar = 1 {
    state Loaded {
        wait until fire;
        let shell = spawn(Shell) else { return; };
        shell.climb = elevation;
        wait 3;
    }
}

controller Shell = 2 {
    state Fly {
        for _turn in 0..10 {
            self.height += self.climb;
            if self.height < 0 {
                let _ = spawn(Scorch);
                break;
            }
            wait 1;
        }
        release(self);
    }
}

controller Scorch = 3 {
    state Lie {}
}
