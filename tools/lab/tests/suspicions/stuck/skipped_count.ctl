// Two kills in one frame pass the number that is waited for.
input double: bool;
global kills: i32;
start { let _ = spawn(Referee); let _ = spawn(Hunter); }
controller Referee {
    state Watch {
        wait until kills == 5; // HERE
        stop "won";
    }
}
controller Hunter { state Hunt { wait 10; kills += if double { 2 } else { 1 }; } }
