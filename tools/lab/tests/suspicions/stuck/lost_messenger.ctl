// The messenger can be shot before it reports.
entity { sender: ref, is_answered: bool }
input shoot: bool;
start { let _ = spawn(General); }
controller General {
    state Ask {
        let messenger = spawn(Messenger) else { return; };
        messenger.sender = self;
        wait until self.is_answered; // HERE
        stop "answered";
    }
}
controller Messenger {
    state Ride {
        wait 5;
        if !shoot { self.sender.is_answered = true; }
        release(self);
    }
}
