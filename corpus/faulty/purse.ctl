// Faulty on purpose: the shop checks the price of a lamp but not of its oil, so the purse goes below zero.

enum Ware: u8 { NOTHING, BREAD, LAMP = 40 }

const WAGE = 25;
const BREAD_PRICE = 5;
const LAMP_PRICE = 60;
const OIL_PRICE = 5;

entity { coins: u16 }

input works: bool;
input buys: Ware;

start {
    spawn(Pedlar) else { return; };
}

controller Pedlar = 1 {
    state Trade {
        if works {
            self.coins = min(self.coins + WAGE, 999);
        } else if buys == Ware.BREAD && self.coins >= BREAD_PRICE {
            self.coins -= BREAD_PRICE;
        } else if buys == Ware.LAMP && self.coins >= LAMP_PRICE {
            self.coins -= LAMP_PRICE + OIL_PRICE;
        }
    }
}
