// Each takes one lock and waits for the other's.
input hurry: bool;
global north: bool;
global south: bool;
start { let _ = spawn(Up); let _ = spawn(Down); }
controller Up {
    state Cross { north = true; wait 2; wait until !south; north = false; wait until false; }
}
controller Down {
    state Cross {
        if !hurry { wait 10; }
        south = true;
        wait until !north; // HERE
        south = false;
        wait until false;
    }
}
