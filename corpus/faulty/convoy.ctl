// Faulty on purpose: the escort is taken to mean that there is a lorry, as it does unless only the lorry's spawn fails.

entity { x: i32 }

start {
    spawn(Depot) else { return; };
}

controller Depot = 1 {
    state Send {
        let lorry = spawn(Lorry);
        if lorry != none { lorry.x = 8; }
        let escort = spawn(Escort) else { return; };
        escort.x = lorry.x - 8;
        wait 30;
    }
}

controller Lorry = 2 {
    state Drive {
        wait 20;
        release(self);
    }
}

controller Escort = 3 {
    state Follow {
        wait 20;
        release(self);
    }
}
