// Faulty on purpose: the host may ask for one pocket more than the satchel has.

const POCKETS = 12;

global pockets: [u8; POCKETS];

export fn stow(pocket: i32, item: u8) -> bool {
    if pocket < 0 || pocket > POCKETS || item == 0 { return false; }
    pockets[pocket] = item;
    true
}
