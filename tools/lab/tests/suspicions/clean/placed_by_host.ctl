// The host plants trees and sends guests, as many as it likes, and a guest leaves when told to.
pool 16;
input closing: bool;
export fn plant() { let _ = spawn(Tree); }
export fn invite() { let _ = spawn(Guest); }
controller Tree { state Stand { } }
controller Guest { state Stay { wait until closing; release(self); } }
