use shapes;
enum Mood { CALM }
behaviour B { fields { hp: u8 } state S { hp = sin(SIDES)
 if (self.@
} }
fn f(a: Mood) { f(a: Mood::CALM); }
